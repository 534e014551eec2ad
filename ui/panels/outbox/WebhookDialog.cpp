#include "ui/panels/outbox/WebhookDialog.h"

#include "ui/kit/CheckBox.h"
#include "ui/models/OutboxText.h"

#include <QGridLayout>

namespace waypost::ui {

WebhookDialog::WebhookDialog(Client& client, const std::optional<api::Webhook>& existing, QWidget* parent)
    : FormDialog("webhookDialog", existing ? tr("Edit the webhook") : tr("Add a webhook"),
                 existing ? tr("Save") : tr("Add"), parent) {
    auto* url = new QLineEdit(existing ? existing->url : QString());
    url->setPlaceholderText(tr("https://example.org/hooks/waypost"));
    auto* events = new QWidget;
    auto* grid = new QGridLayout(events);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    for (const QString& name : namesOf(api::Event{})) {
        const api::Event kind = *fromName<api::Event>(name);
        auto* box = new CheckBox(OutboxText::event(name));
        box->setObjectName(name);
        box->setToolTip(name);
        box->setChecked(!existing || std::ranges::count(existing->events, kind) > 0);
        grid->addWidget(box, static_cast<int>(kind) / 3, static_cast<int>(kind) % 3);
        m_events[kind] = box;
    }
    body()->addWidget(form().addTextField("url", tr("URL"), url));
    body()->addWidget(form().addField("events", tr("Events"), events));
    url->setFocus();

    connect(this, &FormDialog::submitted, this, [this, &client, existing, url] {
        const auto done =
            closingOn<api::Webhook>([this](const api::Webhook& webhook) { emit saved(webhook); });
        if (existing)
            client.editWebhook(existing->id, {url->text().trimmed(), chosenEvents()}, this, done);
        else
            client.createWebhook({url->text().trimmed(), chosenEvents()}, this, done);
    });
}

std::vector<api::Event> WebhookDialog::chosenEvents() const {
    std::vector<api::Event> chosen;
    for (const auto& [kind, box] : m_events.asKeyValueRange())
        if (box->isChecked()) chosen.push_back(kind);
    return chosen;
}

} // namespace waypost::ui
