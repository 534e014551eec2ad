#pragma once

#include "server/client/Client.h"
#include "ui/kit/Dialog.h"

namespace waypost::ui {

class Banner;

// A link's QR code, to scan, copy or save.
class QrDialog : public Dialog {
    Q_OBJECT

public:
    QrDialog(Client& client, const api::Link& link, QWidget* parent);

private:
    void fetch(api::QrFormat format, std::function<void(const QByteArray&)> use);
    void save(api::QrFormat format);

    Client& m_client;
    QString m_name;
    Banner* m_outcome;
};

} // namespace waypost::ui
