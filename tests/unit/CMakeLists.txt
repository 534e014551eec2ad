waypost_test(BaseTest)
waypost_test(DomainTest)
waypost_test(LayeringTest)
