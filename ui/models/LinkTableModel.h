#pragma once

#include "server/client/Client.h"

#include <QAbstractTableModel>

namespace waypost::ui {

// The links that match a search, in its order, fetched a page at a time and kept up to date in place.
class LinkTableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t {
        CodeColumn,
        DestinationColumn,
        StatusColumn,
        ClicksColumn,
        CreatedColumn,
        ColumnCount
    };
    static constexpr int pageSize = 100;

    explicit LinkTableModel(Client& client) : m_client(client) {}

    // The rows of the search before stay until the answer comes.
    void search(const api::LinkQuery& query);
    // Brings these rows up to date, with the links that have come or gone among them, and calls `done`.
    void refresh(int firstRow, int lastRow, std::function<void()> done);
    // Takes a link that came by another way, if it has a row.
    void update(const api::Link& link);

    [[nodiscard]] const api::Link& linkAt(int row) const { return m_rows.at(row).link; }
    [[nodiscard]] int rowOf(const QString& name) const; // or -1
    [[nodiscard]] const api::LinkQuery& query() const { return m_query; }
    [[nodiscard]] bool isSearching() const { return m_searching; }
    [[nodiscard]] bool hasMore() const { return m_nextCursor.has_value(); }
    [[nodiscard]] const std::optional<Error>& error() const { return m_error; } // of the latest request

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    [[nodiscard]] bool canFetchMore(const QModelIndex& parent) const override;
    void fetchMore(const QModelIndex& parent) override;

signals:
    // An answer has come and been taken in, or has failed.
    void settled();

private:
    using Page = api::Page<api::Link>;
    struct Row {
        api::Link link;
        QString name;        // the link's
        QString cursorAfter; // known only for rows that once ended a page
    };

    void fetch(const QString& cursor, int limit, std::function<void(const Page*)> done);
    void refreshFrom(int from, int limit, std::function<void()> done);
    void rankAs(const Page& page);
    void merge(int from, const Page& page);
    void removeAbsent(int from, int end, const Page& page);
    void updateRow(int row, const api::Link& link);

    Client& m_client;
    api::LinkQuery m_query;
    QList<Row> m_rows;
    std::optional<QString> m_nextCursor;
    std::optional<Error> m_error;
    quint64 m_latestSearch = 0;
    quint64 m_latestRefresh = 0;
    bool m_searching = false;
    bool m_fetchingMore = false;
};

} // namespace waypost::ui
