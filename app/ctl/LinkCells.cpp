#include "app/ctl/LinkCells.h"

#include "app/ctl/Cells.h"

namespace waypost::ctl {

QString destinationCell(const api::Link& link) {
    if (link.erased) return "erased";
    return link.longUrl.value_or(QString("protected: only its owner and admins see it"));
}

QString clicksCell(const api::Link& link) {
    return countCell(link.clicks) + (link.maxClicks ? u'/' + countCell(link.maxClicks) : QString());
}

QString tagsCell(const api::Link& link) {
    return textCell(QStringList(link.tags.begin(), link.tags.end()).join(u','));
}

QStringList linkHeadings() {
    return {"CODE", "STATUS", "CLICKS", "CREATED", "DESTINATION"};
}

QStringList linkRow(const api::Link& link) {
    const QString status = link.erased ? QString("erased") : nameOf(link.status);
    QString about = link.erased ? textCell({}) : destinationCell(link);
    if (link.title && !link.title->isEmpty()) about += "  (" + *link.title + u')';
    if (!link.tags.empty()) about += "  [" + tagsCell(link) + u']';
    return {link.name(), link.hasPassword ? status + ",password" : status, clicksCell(link),
            timeCell(link.createdAt), about};
}

} // namespace waypost::ctl
