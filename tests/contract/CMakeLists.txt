waypost_test(BucketsTest)
waypost_test(CacheTest)
waypost_test(StorageTest)
