#pragma once

#include "server/base/Result.h"

#include <vector>

namespace waypost::ctl {

struct ListedUrl {
    qint64 line = 0; // from 1
    Result<QString> url;
};

// Reads one URL a line, from a file as an editor or a spreadsheet saves it: UTF-8, or what its byte
// order mark says, with any line ending. Blank lines are skipped.
Result<std::vector<ListedUrl>> readUrlList(const QByteArray& file);

} // namespace waypost::ctl
