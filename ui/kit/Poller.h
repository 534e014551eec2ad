#pragma once

#include "server/base/Time.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

#include <functional>

namespace waypost::ui {

// Asks the server again and again, one question at a time, and only while a widget is on screen.
class Poller : public QObject {
    Q_OBJECT

public:
    using Ticket = quint64;

    // `ask` starts a request, and hands its ticket to accept() when the answer comes.
    Poller(QWidget* shownWith, Duration interval, std::function<void(Ticket)> ask);

    // Asks without waiting. The answer to any earlier question is no longer wanted.
    void pollNow();
    // Says whether this answer is the one wanted, and if so plans the next question.
    bool accept(Ticket ticket);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    Duration m_interval;
    std::function<void(Ticket)> m_ask;
    QTimer m_next;
    QElapsedTimer m_sinceAsked;
    Ticket m_latest = 0;
    bool m_shown = false;
};

} // namespace waypost::ui
