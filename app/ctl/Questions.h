#pragma once

#include "app/ctl/Output.h"

// What is asked on standard error, and answered on standard input.
namespace waypost::ctl {

// Whether standard input is a terminal.
bool canAsk();
// Anything but "y" or "yes" means no.
bool askYesOrNo(Output& output, const QString& question);
// The terminal doesn't show what is typed.
Result<QByteArray> askSecret(Output& output, const QString& question);

} // namespace waypost::ctl
