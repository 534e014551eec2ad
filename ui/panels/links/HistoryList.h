#pragma once

#include "server/client/Client.h"
#include "ui/kit/Look.h"

namespace waypost::ui {

class Banner;

// Who did what to one link, newest first.
class HistoryList : public QWidget {
    Q_OBJECT

public:
    explicit HistoryList(Client& client);

    // Loads anew only if it is another link, or another version or status of it.
    void setLink(const api::Link& link);

private:
    void load(const QString& cursor);
    void clear();
    void addEntry(const api::HistoryEntry& entry);

    Client& m_client;
    QVBoxLayout* m_entries;
    Banner* m_problem;
    QPushButton* m_earlier;
    QString m_name;
    qint64 m_version = 0;
    LinkStatus m_status{};
    QString m_nextCursor;
    quint64 m_latestLoad = 0;
};

} // namespace waypost::ui
