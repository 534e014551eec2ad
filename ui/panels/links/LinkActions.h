#pragma once

#include "ui/panels/links/BulkChange.h"

#include <QAction>

namespace waypost::ui {

class Toast;

// What can be done to the selected links. Menus, buttons and shortcuts all trigger these actions.
class LinkActions : public QObject {
    Q_OBJECT

public:
    struct Set {
        QAction* copy;
        QAction* copyDestination;
        QAction* open;
        QAction* edit;
        QAction* tag;
        QAction* analytics;
        QAction* qrCode;
        QAction* trace;
        QAction* revoke;
        QAction* restore;
        QAction* erase;
        QAction* undo;
    };

    // Dialogs open over `panel`, and `toast` says how things went.
    LinkActions(Client& client, QWidget* panel, Toast* toast);

    [[nodiscard]] const Set& set() const { return m_set; }
    [[nodiscard]] const QList<QAction*>& menu() const { return m_menu; }
    void limitChangesTo(qint64 owner) { m_onlyOwner = owner; }
    void setSelection(QList<api::Link> links);

signals:
    void linkChanged(const waypost::api::Link& link);
    void changesFinished();
    // Both name a link as api::Link::name() does.
    void analyticsWanted(const QString& name);
    void traceWanted(const QString& name);

private:
    using Verb = BulkChange::Verb;

    QAction* add(const QString& name, const QIcon& icon, const QString& text, const QKeySequence& keys,
                 std::function<void()> run);
    void addSeparator();
    [[nodiscard]] QStringList namesFor(Verb verb) const;
    void copy(const QStringList& lines);
    void openInBrowser();
    void edit();
    void tag();
    void confirmErase();
    void change(Verb verb, const QStringList& names, const api::Tags& tags = {});
    void report(const BulkChange::Outcome& outcome);
    void setUndoable(const QStringList& revoked);

    Client& m_client;
    QWidget* m_panel;
    Toast* m_toast;
    Set m_set{};
    QList<QAction*> m_menu;
    QList<api::Link> m_selection;
    std::optional<qint64> m_onlyOwner;
    QStringList m_undoable; // the names of the last revoke
};

} // namespace waypost::ui
