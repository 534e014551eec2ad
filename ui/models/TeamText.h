#pragma once

#include "server/api/AccountTypes.h"
#include "ui/kit/RowModel.h"

#include <QCoreApplication>

namespace waypost::ui {

// The console's words for accounts and their keys. A row's key is the id.
class TeamText {
    Q_DECLARE_TR_FUNCTIONS(TeamText)

public:
    static constexpr std::array roles{Role::Admin, Role::Member, Role::Viewer};

    static QString role(Role role);
    static QString meaning(Role role);
    static QString name(const api::Key& key);

    static QList<Column> accountColumns();
    static Row row(const api::Account& account);
    static QList<Column> keyColumns();
    static Row row(const api::Key& key);

private:
    static QString mails(const api::Account& account);
};

} // namespace waypost::ui
