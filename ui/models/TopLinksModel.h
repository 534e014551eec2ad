#pragma once

#include "server/api/OpsTypes.h"

#include <QAbstractListModel>

namespace waypost::ui {

// The most clicked links, in order.
class TopLinksModel : public QAbstractListModel {
    Q_OBJECT

public:
    // Rows change in place, so that the one with the keyboard's focus keeps it.
    void setLinks(const std::vector<api::TopLink>& links);
    [[nodiscard]] const api::TopLink& linkAt(int row) const {
        return m_links.at(static_cast<std::size_t>(row));
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    std::vector<api::TopLink> m_links;
};

} // namespace waypost::ui
