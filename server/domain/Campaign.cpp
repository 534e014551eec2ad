#include "server/domain/Campaign.h"

#include "server/base/Bytes.h"
#include "server/domain/Destination.h"

namespace waypost {

QString Campaign::addedTo(const QString& url) const {
    QString address = url.trimmed().section(u'#', 0, 0);
    const QString fragment = url.trimmed().mid(address.size());
    QStringList kept = address.section(u'?', 1).split(u'&', Qt::SkipEmptyParts);
    QStringList added;
    const std::array<std::pair<QString, QString>, 5> parameters{{{"utm_source", source},
                                                                 {"utm_medium", medium},
                                                                 {"utm_campaign", name},
                                                                 {"utm_term", term},
                                                                 {"utm_content", content}}};
    for (const auto& [key, value] : parameters) {
        if (value.trimmed().isEmpty()) continue;
        if (kept.removeIf([&key](const QString& pair) { return pair.section(u'=', 0, 0) == key; }) > 0)
            address = address.section(u'?', 0, 0) + u'?' + kept.join(u'&');
        added << key + u'=' + QString::fromLatin1(value.trimmed().toUtf8().toPercentEncoding());
    }
    return toText(withQuery((address + fragment).toStdString(), added.join(u'&').toStdString()));
}

} // namespace waypost
