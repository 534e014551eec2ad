#pragma once

#include <QUrl>

namespace waypost::ctl {

// Whether that process, run by that user, is what listens at an IPv4 address of this machine.
// It asks the kernel, and sends nothing to the address.
bool listensAt(const QUrl& address, qint64 pid, uint user);

} // namespace waypost::ctl
