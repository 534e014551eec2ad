#include "server/transfer/RecordReader.h"

#include "server/base/Bytes.h"
#include "server/transfer/TextFile.h"

#include <QRegularExpression>

namespace waypost::transfer {

Result<std::unique_ptr<RecordReader>> RecordReader::open(const ImportOptions& options) {
    // A table's title may start with a bracket too.
    static const QRegularExpression startOfJson(R"(\A(\s*(//|```).*\n)*\s*(\{\s*["}]|\[\s*[{\]]))");
    auto file = std::make_unique<TextFile>();
    WAYPOST_CHECK(file->open(options.path, options.encoding));
    WAYPOST_TRY(const std::string_view text, file->ahead());
    return toText(text.substr(0, 4096)).contains(startOfJson) ? readJson(std::move(file))
                                                              : readTable(std::move(file));
}

} // namespace waypost::transfer
