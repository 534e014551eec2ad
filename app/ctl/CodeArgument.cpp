#include "app/ctl/CodeArgument.h"

#include "server/domain/Code.h"
#include "server/domain/Destination.h"

#include <QUrl>

namespace waypost::ctl {

Result<QString> codeIn(const QString& typed) {
    QString name = typed.trimmed();
    // Only the last part of a path is the code, since a server's base URL may have a path of its own.
    if (name.contains(u'/'))
        name = QUrl(withDefaultScheme(name))
                   .path(QUrl::FullyEncoded)
                   .section(u'/', -1, -1, QString::SectionSkipEmpty);
    if (const auto code = Code::fromPath('/' + name.toStdString())) return code->text();
    return fail(ErrorKind::Invalid, "invalid_code", u'"' + typed + "\" is neither a code nor a short URL.");
}

} // namespace waypost::ctl
