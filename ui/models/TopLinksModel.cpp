#include "ui/models/TopLinksModel.h"

#include "ui/kit/BarList.h"
#include "ui/kit/Format.h"
#include "ui/kit/Look.h"
#include "ui/models/LinkText.h"

namespace waypost::ui {

void TopLinksModel::setLinks(const std::vector<api::TopLink>& links) {
    const int before = rowCount();
    const int after = static_cast<int>(links.size());
    const int kept = std::min(before, after);
    std::copy_n(links.begin(), kept, m_links.begin());
    if (kept > 0) emit dataChanged(index(0), index(kept - 1));

    if (after > before) beginInsertRows({}, before, after - 1);
    if (after < before) beginRemoveRows({}, after, before - 1);
    m_links = links;
    if (after > before) endInsertRows();
    if (after < before) endRemoveRows();
}

int TopLinksModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_links.size());
}

QVariant TopLinksModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const api::TopLink& link = linkAt(index.row());
    switch (role) {
    case Qt::DisplayRole: return LinkText::path(link.shortCode);
    case BarList::countRole: return link.clicks;
    case Qt::ToolTipRole: return plainToolTip(link.shortUrl);
    case Qt::AccessibleDescriptionRole: return tr("Clicks: %1").arg(Format::count(link.clicks));
    default: return {};
    }
}

} // namespace waypost::ui
