#pragma once

#include "server/client/Client.h"
#include "ui/kit/FormDialog.h"

class QCheckBox;

namespace waypost::ui {

// Adds a webhook, or edits `existing`.
class WebhookDialog : public FormDialog {
    Q_OBJECT

public:
    WebhookDialog(Client& client, const std::optional<api::Webhook>& existing, QWidget* parent);

signals:
    void saved(const waypost::api::Webhook& webhook);

private:
    [[nodiscard]] std::vector<api::Event> chosenEvents() const;

    QMap<api::Event, QCheckBox*> m_events;
};

} // namespace waypost::ui
