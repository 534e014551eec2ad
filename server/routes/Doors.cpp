#include "server/routes/Doors.h"

#include "server/base/Bytes.h"
#include "server/base/Secrets.h"
#include "server/http/Limits.h"
#include "server/routes/Call.h"

namespace waypost::routes {

struct Doors::Knock {
    http::Exchange exchange;
    Asked asked;
    Redirect link;
    QString password;
    std::string referrer; // of the visit that fetched the form
};

void Doors::knock(const http::Exchange& exchange, const Asked& asked, const Redirect& link) {
    Knock knock{exchange, asked, link};
    for (const auto& [name, value] :
         Call::parseForm(viewOf(exchange.request->body).substr(0, http::limits::smallBody))) {
        if (name == "password") knock.password = value;
        if (name == "from") knock.referrer = value.toStdString();
    }
    if (link.status(m_clock.now()) != LinkStatus::Active)
        open(knock, link, VisitKind::Click);
    else if (link.passwordHash.isEmpty())
        queue(m_clicks, &Doors::spendClick, knock);
    else
        queue(m_passwords, &Doors::checkPassword, knock);
}

void Doors::queue(WorkerPool& pool, void (Doors::*step)(const Knock&), const Knock& knock) {
    if (!pool.submit([this, step, knock] { (this->*step)(knock); }))
        m_replies.sendUnavailable(knock.exchange);
}

// An attempt is paid for first, and the right password gets it back. If that worked past the limit, as a
// valid key does, the answers would still tell a guesser which one is right.
void Doors::checkPassword(const Knock& knock) {
    const Caller caller =
        Caller::atLink(clientOf(*knock.exchange.request, m_settings), knock.asked.name.key());
    Grant grant = m_limiter.reserve(api::Policy::Auth, caller, 1);
    const bool mayTry = grant.granted > 0;
    const bool isRight = mayTry && isPassword(knock.password, knock.link.passwordHash);
    m_limiter.settle(grant, mayTry && !isRight ? 1 : 0, mayTry ? 0 : 1);

    const Pages& pages = m_replies.pages();
    if (!mayTry)
        m_replies.sendRefusal(
            knock.exchange, grant,
            pages.form(knock.link, knock.referrer, 429,
                       QString("Too many wrong passwords have come from your network. Try again in %1 s.")
                           .arg(grant.refusal.retryAfter.count())));
    else if (!isRight)
        knock.exchange.respond(pages.form(knock.link, knock.referrer, 403, "That is not the password."));
    else if (knock.link.isLimited)
        queue(m_clicks, &Doors::spendClick, knock);
    else
        open(knock, knock.link, VisitKind::Click);
}

void Doors::spendClick(const Knock& knock) {
    // From the database, so it also has any edit that has come since the cache was asked.
    const auto link = m_editor.spendClick(knock.asked.name, knock.link.passwordHash);
    if (link)
        open(knock, *link, VisitKind::Spent);
    else
        m_replies.sendUnavailable(knock.exchange);
}

void Doors::open(const Knock& knock, const Redirect& link, VisitKind kind) {
    const http::Request& request = *knock.exchange.request;
    http::Response response;
    if (link.status(m_clock.now()) == LinkStatus::Active) {
        Visitor visitor = m_replies.visitorOf(request);
        visitor.kind = kind;
        visitor.referrer = knock.referrer;
        m_replies.redirect(request, knock.asked.name, link, visitor, response);
    } else {
        m_replies.answer(request, knock.asked, &link, response);
    }
    knock.exchange.respond(std::move(response));
}

void Doors::finish() {
    m_passwords.waitUntilIdle();
    m_clicks.waitUntilIdle();
}

} // namespace waypost::routes
