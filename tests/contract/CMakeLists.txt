waypost_test(BucketsTest)
waypost_test(CacheTest)
waypost_test(OutboxTableTest)
waypost_test(StorageTest)
