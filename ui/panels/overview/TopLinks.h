#pragma once

#include "ui/kit/Card.h"
#include "ui/kit/EmptyState.h"
#include "ui/models/TopLinksModel.h"

#include <QListView>

namespace waypost::ui {

// The most clicked links as bars.
class TopLinks : public Card {
    Q_OBJECT

public:
    TopLinks();

    void setLinks(const std::vector<api::TopLink>& links);

signals:
    void linkChosen(const QString& shortUrl);
    void newLinkWanted();

private:
    TopLinksModel m_model;
    QListView* m_list;
    EmptyState* m_empty;
};

} // namespace waypost::ui
