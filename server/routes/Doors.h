#pragma once

#include "server/base/WorkerPool.h"
#include "server/links/LinkEditor.h"
#include "server/routes/Replies.h"

namespace waypost::routes {

// Takes the form that stands before a link with a password or a click limit.
class Doors {
public:
    Doors(Replies& replies, LinkEditor& editor, Limiter& limiter, const Settings& settings,
          const Clock& clock)
        : m_replies(replies), m_editor(editor), m_limiter(limiter), m_settings(settings), m_clock(clock) {}

    // It never waits. `link` is protected.
    void knock(const http::Exchange& exchange, const Asked& asked, const Redirect& link);
    // Waits for the forms that have come.
    void finish();

private:
    struct Knock;

    void checkPassword(const Knock& knock);
    void spendClick(const Knock& knock);
    void open(const Knock& knock, const Redirect& link, VisitKind kind);
    void queue(WorkerPool& pool, void (Doors::*step)(const Knock&), const Knock& knock);

    Replies& m_replies;
    LinkEditor& m_editor;
    Limiter& m_limiter;
    const Settings& m_settings;
    const Clock& m_clock;
    // Clicks mostly wait for a shared commit. Passwords take a core each, and must leave redirects some.
    WorkerPool m_clicks{"limited clicks", 16, 1024};
    WorkerPool m_passwords{"passwords", 2, 256};
};

} // namespace waypost::routes
