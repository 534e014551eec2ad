#pragma once

#include <QTest>

namespace waypost::test {

// How long a test waits for the window. A click shows only after a flush and a poll, and on a busy machine
// that can take longer than Qt's five seconds.
constexpr int patienceMs = 20'000;

} // namespace waypost::test

// Qt 6.4 has no setting for it.
#undef QTRY_COMPARE
#undef QTRY_VERIFY
#define QTRY_COMPARE(actual, expected) QTRY_COMPARE_WITH_TIMEOUT(actual, expected, waypost::test::patienceMs)
#define QTRY_VERIFY(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, waypost::test::patienceMs)
