#pragma once

#include "ui/kit/Card.h"
#include "ui/kit/Poller.h"
#include "ui/models/LinkTableModel.h"

#include <QLineEdit>

class QComboBox;

namespace waypost::ui {

class Banner;
class EmptyState;
class Label;
class LinkTable;
class TagChoice;

// The search box, the filters and the table that they narrow, kept up to date while in view.
class LinkBrowser : public Card {
    Q_OBJECT

public:
    explicit LinkBrowser(Client& client);

    [[nodiscard]] LinkTable* table() const { return m_table; }
    [[nodiscard]] LinkTableModel& model() { return m_model; }

    [[nodiscard]] TagChoice* tagChoice() const { return m_tag; }
    [[nodiscard]] QAction* sortByClicks() const { return m_sortByClicks; }

    void focusSearch();
    // Searches all links for `text`, newest first, and selects the one with this short URL when it shows.
    void reveal(const QString& shortUrl, const QString& text);
    void refresh() { m_poller.pollNow(); }

signals:
    // Other links are selected, or the selected ones have changed.
    void selectionChanged();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void search();
    void poll(Poller::Ticket ticket);
    void showState();
    void selectWanted();
    [[nodiscard]] bool isFiltered() const;

    Client& m_client;
    LinkTableModel m_model;
    QLineEdit* m_search;
    TagChoice* m_tag;
    QComboBox* m_filter;
    QAction* m_sortByClicks;
    Label* m_count;
    Banner* m_problem;
    LinkTable* m_table;
    EmptyState* m_empty;
    QTimer m_typingPause;
    QTimer m_selectionSettled;
    QString m_wanted; // a short URL
    Poller m_poller;
};

} // namespace waypost::ui
