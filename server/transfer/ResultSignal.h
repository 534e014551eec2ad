#pragma once

#include "server/base/Result.h"

#include <QMetaType>

// Lets a signal carry a Result<void>. It declares == and < whether or not they compile, and Qt would use
// them.
template <> struct QTypeTraits::has_operator_equal<waypost::Result<void>> : std::false_type {};
template <> struct QTypeTraits::has_operator_less_than<waypost::Result<void>> : std::false_type {};
