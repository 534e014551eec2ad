#include "ui/panels/outbox/ChannelTable.h"

#include "ui/kit/EmptyState.h"
#include "ui/kit/Icons.h"
#include "ui/kit/SecretDialog.h"
#include "ui/models/ConfirmationText.h"
#include "ui/models/OutboxText.h"
#include "ui/panels/outbox/WebhookDialog.h"

namespace waypost::ui {

using namespace std::chrono_literals;

ChannelTable::ChannelTable(Client& client)
    : TableCard("channels", tr("Channels"), OutboxText::channelColumns()), m_client(client),
      m_poller(this, 2s, [this](Poller::Ticket ticket) {
          m_client.listWebhooks(this, [this, ticket](const Result<api::Page<api::Webhook>>& page) {
              if (!m_poller.accept(ticket)) return;
              m_webhooks = page ? page->items : std::vector<api::Webhook>(); // the panel reports an outage
              showChannels();
          });
      }) {
    connect(emptyState(), &EmptyState::actionChosen, this, &ChannelTable::addWebhook);
    connect(this, &ChannelTable::finished, &m_poller, &Poller::pollNow);
    addPlainAction("addWebhook", icon("plus-lg"), tr("&Add a webhook…"), tr("Add…"),
                   [this] { addWebhook(); });
    addChannelActions();
    addWebhookActions();
}

void ChannelTable::addChannelActions() {
    addRowAction({"sendTest", icon("send"), tr("Send a &test"), tr("Test"),
                  [this](const QString& name) { sendTest(name); },
                  [this](const QString& name) { return channelNamed(name).enabled; }});
    addRowAction({"pauseChannel", icon("pause-circle"), tr("&Pause the channel"), tr("Pause"),
                  [this](const QString& name) { setPaused(name, true); },
                  [this](const QString& name) { return !channelNamed(name).paused; }});
    addRowAction({"resumeChannel", icon("play-circle"), tr("Re&sume the channel"), tr("Resume"),
                  [this](const QString& name) { setPaused(name, false); },
                  [this](const QString& name) { return channelNamed(name).paused; }});
}

void ChannelTable::addWebhookActions() {
    const auto with = [this](auto act) {
        return [this, act](const QString& name) { std::invoke(act, this, *webhookOf(name)); };
    };
    const auto isWebhook = [this](std::optional<bool> enabled = {}) {
        return [this, enabled](const QString& name) {
            const api::Webhook* webhook = webhookOf(name);
            return webhook != nullptr && enabled.value_or(webhook->enabled) == webhook->enabled;
        };
    };
    addRowAction({"editWebhook", icon("pencil"), tr("&Edit the webhook…"), tr("Edit…"),
                  with(&ChannelTable::editWebhook), isWebhook()});
    addRowAction({"disableWebhook", icon("slash-circle"), tr("Disa&ble the webhook…"), tr("Disable…"),
                  with(&ChannelTable::disableWebhook), isWebhook(true)});
    addRowAction({"enableWebhook", icon("check-lg"), tr("E&nable the webhook"), tr("Enable"),
                  [this](const QString& name) {
                      m_client.editWebhook(webhookOf(name)->id, {.enabled = true}, this,
                                           reporting(tr("Enabled the webhook.")));
                  },
                  isWebhook(false)});
    addRowAction({"removeWebhook", icon("trash3"), tr("Re&move the webhook…"), tr("Remove…"),
                  with(&ChannelTable::removeWebhook), isWebhook()});
}

void ChannelTable::showReport(const api::OutboxReport& report) {
    m_channels = report.channels;
    if (report.error)
        emptyState()->explain(iconOf(Tone::Warning), tr("The channels can't be listed"), *report.error);
    else
        emptyState()->explain(icon("send", Tone::Accent), tr("No channel is set up"),
                              OutboxText::howToSetUp(), tr("Add a webhook…"));
    showChannels();
}

void ChannelTable::showChannels() {
    QList<Row> rows;
    for (const api::Channel& channel : m_channels) rows << OutboxText::row(channel, webhookOf(channel.name));
    setRows(rows);
    const bool hasMail = std::ranges::count(m_channels, api::DeliveryKind::Mail, &api::Channel::kind) > 0;
    setNote(hasMail || rows.isEmpty() ? QString() : tr("Mail needs the setting mail.url"));
}

api::Channel ChannelTable::channelNamed(const QString& name) const {
    const auto found = std::ranges::find(m_channels, name, &api::Channel::name);
    return found == m_channels.end() ? api::Channel{.name = name} : *found;
}

const api::Webhook* ChannelTable::webhookOf(const QString& channel) const {
    const auto found =
        std::ranges::find(m_webhooks, channel.section(u'-', 1).toLongLong(), &api::Webhook::id);
    return found == m_webhooks.end() ? nullptr : &*found;
}

Client::Done<api::Webhook> ChannelTable::reporting(const QString& done) {
    return [this, done](const Result<api::Webhook>& webhook) {
        emit finished(webhook ? Tone::Good : Tone::Bad, webhook ? done : webhook.error().detail);
    };
}

void ChannelTable::setPaused(const QString& name, bool paused) {
    const QString done =
        (paused ? tr("Paused %1.") : tr("Resumed %1.")).arg(OutboxText::name(channelNamed(name)));
    m_client.pauseChannel(name, paused, this, [this, done](const Result<api::Confirmation>& change) {
        const auto [tone, text] = ConfirmationText::outcome(done, change);
        emit finished(tone, text);
    });
}

void ChannelTable::sendTest(const QString& name) {
    const auto queued = [this](const api::Delivery& test) {
        emit testQueued(test.id);
        emit finished(Tone::Good, tr("Queued a test for %1.").arg(test.recipient));
    };
    if (channelNamed(name).kind == api::DeliveryKind::Webhook) {
        m_client.sendTest(name, {}, this, [this, queued](const Result<api::Delivery>& test) {
            if (test)
                queued(*test);
            else
                emit finished(Tone::Bad, test.error().detail);
        });
        return;
    }
    auto* dialog = new FormDialog("testDialog", tr("Send a test mail"), tr("Send"), this);
    auto* to = new QLineEdit;
    dialog->body()->addWidget(dialog->form().addTextField("to", tr("To"), to));
    m_client.ownAccount(to, [to](const Result<api::Account>& own) {
        if (own && to->text().isEmpty()) to->setText(own->email.value_or(QString()));
    });
    connect(dialog, &FormDialog::submitted, this, [this, dialog, name, to, queued] {
        m_client.sendTest(name, {to->text().trimmed()}, dialog, dialog->closingOn<api::Delivery>(queued));
    });
    to->setFocus();
    dialog->open();
}

void ChannelTable::addWebhook() {
    emit wantsToBeShown();
    auto* dialog = new WebhookDialog(m_client, {}, this);
    connect(dialog, &WebhookDialog::saved, this, [this](const api::Webhook& webhook) {
        emit finished(Tone::Good, tr("Added the webhook."));
        (new SecretDialog(tr("The webhook's secret"),
                          tr("Your receiver checks each request's signature with it, through any Standard "
                             "Webhooks library."),
                          webhook.secret.value.value_or(QString()), this))
            ->open();
    });
    dialog->open();
}

void ChannelTable::editWebhook(const api::Webhook& webhook) {
    auto* dialog = new WebhookDialog(m_client, webhook, this);
    connect(dialog, &WebhookDialog::saved, this, reporting(tr("Saved the webhook.")));
    dialog->open();
}

void ChannelTable::disableWebhook(const api::Webhook& webhook) {
    auto* question = Dialog::confirm(this, tr("Disable the webhook to %1?").arg(webhook.url),
                                     tr("It misses every event until you enable it, and its waiting notices "
                                        "become dead. To keep the events for later, pause it instead."),
                                     tr("Disable"));
    connect(question, &QDialog::accepted, this, [this, id = webhook.id] {
        m_client.editWebhook(id, {.enabled = false}, this, reporting(tr("Disabled the webhook.")));
    });
}

void ChannelTable::removeWebhook(const api::Webhook& webhook) {
    auto* question = Dialog::confirm(
        this, tr("Remove the webhook to %1?").arg(webhook.url),
        tr("Its secret and its undelivered notices go with it. This can't be undone."), tr("Remove"));
    connect(question, &QDialog::accepted, this, [this, id = webhook.id] {
        m_client.removeWebhook(id, this, reporting(tr("Removed the webhook.")));
    });
}

} // namespace waypost::ui
