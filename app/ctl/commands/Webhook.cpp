#include "app/ctl/Cells.h"
#include "app/ctl/Listing.h"
#include "app/ctl/commands/Commands.h"

namespace waypost::ctl {
namespace {

using Events = std::optional<std::vector<api::Event>>;

constexpr const char* idHelp = "The webhook's number, or its channel's name";
constexpr const char* eventsHelp = "With commas between, as in link.created,alert.raised; or all";

Result<qint64> idIn(QString typed) {
    const qint64 id = typed.remove("webhook-").toLongLong();
    if (id <= 0) return wrongUsage("A webhook's ID is the number that \"waypostctl webhook list\" shows.");
    return id;
}

Result<Events> eventsIn(const std::optional<QString>& typed) {
    if (!typed) return Events();
    const QStringList known = namesOf(api::Event{});
    std::vector<api::Event> events;
    for (const QString& name : *typed == "all" ? known : typed->split(u',')) {
        const auto event = fromName<api::Event>(name.trimmed());
        if (!event) return wrongUsage("--events: \"" + name + "\" is not one of " + known.join(", ") + u'.');
        events.push_back(*event);
    }
    return events;
}

QStringList rowOf(const api::Webhook& webhook) {
    QStringList events;
    for (const api::Event event : webhook.events) events << nameOf(event);
    return {countCell(webhook.id), yesOrNo(webhook.enabled),
            events == namesOf(api::Event{}) ? QString("all") : events.join(u','),
            webhook.url + (webhook.disabledReason ? "  (" + *webhook.disabledReason + u')' : QString())};
}

Result<void> list(Session& session) {
    const Listing<api::Webhook> listing{.headings = {"ID", "ENABLED", "EVENTS", "URL"},
                                        .row = rowOf,
                                        .whenEmpty = "There are no webhooks.",
                                        .fetch = [&](const QString& /*cursor*/) {
                                            return session.call<api::Page<api::Webhook>>(
                                                &Client::listWebhooks);
                                        }};
    return listing.print(session.output());
}

struct AddOptions {
    QString url;
    std::optional<QString> events;
};

Result<void> add(Session& session, const AddOptions& options) {
    api::CreateWebhook request{options.url};
    WAYPOST_TRY(request.events, eventsIn(options.events));
    WAYPOST_TRY(const auto webhook, session.call<api::Webhook>(&Client::createWebhook, request));
    Output& output = session.output();
    output.result(webhook, [&] {
        output.line(textCell(webhook.secret.value));
        output.note(
            QString("This is the secret of webhook %1. Keep it now: it is not shown again.").arg(webhook.id));
    });
    return {};
}

template <class Method, class... Arguments>
Result<void> change(Session& session, const QString& typed, const QString& done, Method method,
                    const Arguments&... arguments) {
    WAYPOST_TRY(const qint64 id, idIn(typed));
    WAYPOST_TRY(const auto webhook, session.call<api::Webhook>(method, id, arguments...));
    session.output().result(webhook, [&] { session.output().line(done + " webhook " + countCell(id)); });
    return {};
}

struct EditOptions {
    QString id;
    std::optional<QString> url;
    std::optional<QString> events;
};

Result<void> edit(Session& session, const EditOptions& options) {
    if (!options.url && !options.events) return wrongUsage("Say what to change: --url or --events.");
    api::EditWebhook request{options.url};
    WAYPOST_TRY(request.events, eventsIn(options.events));
    return change(session, options.id, "Edited", &Client::editWebhook, request);
}

Result<void> enable(Session& session, const QString& id) {
    return change(session, id, "Enabled", &Client::editWebhook, api::EditWebhook{.enabled = true});
}

Result<void> disable(Session& session, const QString& id) {
    return change(session, id, "Disabled", &Client::editWebhook, api::EditWebhook{.enabled = false});
}

Result<void> removeWebhook(Session& session, const QString& id) {
    return change(session, id, "Removed", &Client::removeWebhook);
}

} // namespace

void addWebhook(const Syntax& parent) {
    const Syntax webhook = parent.group("webhook", "Manage the endpoints that are told of events");

    auto [adding, added] = webhook.command("add", "Add an endpoint, and show its secret this once", add);
    adding.argument("URL", added.url, "Where the events go");
    adding.option("--events", "EVENTS", added.events, eventsHelp);

    webhook.command("list", "List endpoints, without their secrets", list);

    auto [editing, edited] = webhook.command("edit", "Change an endpoint's URL or events", edit);
    editing.argument("ID", edited.id, idHelp);
    editing.option("-u,--url", "URL", edited.url, "Where the events go");
    editing.option("--events", "EVENTS", edited.events, eventsHelp);

    auto [enabling, enabled] = webhook.command("enable", "Queue events for an endpoint again", enable);
    enabling.argument("ID", enabled, idHelp);

    auto [disabling, disabled] =
        webhook.command("disable", "Queue nothing for an endpoint, and make its waiting rows dead", disable);
    disabling.argument("ID", disabled, idHelp);

    auto [removing, removed] = webhook.command("remove", "Remove an endpoint and its rows", removeWebhook);
    removing.argument("ID", removed, idHelp);
}

} // namespace waypost::ctl
