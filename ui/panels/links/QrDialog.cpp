#include "ui/panels/links/QrDialog.h"

#include "ui/kit/SaveDialog.h"
#include "ui/models/LinkText.h"

#include <QClipboard>
#include <QGuiApplication>

namespace waypost::ui {

QrDialog::QrDialog(Client& client, const api::Link& link, QWidget* parent)
    : Dialog("qrDialog", tr("QR code of %1").arg(LinkText::path(link.name())), parent), m_client(client),
      m_name(link.name()), m_outcome(new Banner("qrOutcome")) {
    auto* picture = new IconView(fontMetrics().height() * 18);
    picture->setObjectName("qrCode");
    picture->setAccessibleName(windowTitle());
    auto* address = new Label(link.shortUrl, TextStyle::Muted, 2);
    address->setAlignment(Qt::AlignCenter);
    body()->addWidget(picture, 0, Qt::AlignHCenter);
    body()->addWidget(address);
    body()->addWidget(m_outcome);

    offerClose();
    connect(addButton("saveSvg", tr("Save SVG…")), &QPushButton::clicked, this,
            [this] { save(api::QrFormat::Svg); });
    connect(addButton("savePng", tr("Save PNG…")), &QPushButton::clicked, this,
            [this] { save(api::QrFormat::Png); });
    QPushButton* copy = addButton("copyQr", tr("Copy"), "primary");
    copy->setDefault(true);
    copy->setFocus();
    connect(copy, &QPushButton::clicked, this, [this] {
        fetch(api::QrFormat::Png, [this](const QByteArray& png) {
            QGuiApplication::clipboard()->setImage(QImage::fromData(png));
            m_outcome->showMessage(Tone::Good, tr("Copied the picture."));
        });
    });
    fetch(api::QrFormat::Png,
          [picture](const QByteArray& png) { picture->setIcon(QPixmap::fromImage(QImage::fromData(png))); });
}

void QrDialog::fetch(api::QrFormat format, std::function<void(const QByteArray&)> use) {
    constexpr int pixels = 1024; // enough for print
    m_client.qrCode(m_name, format, pixels, this,
                    [this, use = std::move(use)](const Result<QByteArray>& file) {
                        if (file)
                            use(*file);
                        else
                            m_outcome->showMessage(Tone::Bad, file.error().detail);
                    });
}

void QrDialog::save(api::QrFormat format) {
    fetch(format, [this, format](const QByteArray& bytes) {
        (new SaveDialog({m_name, nameOf(format), bytes}, this, [this](Tone tone, const QString& text) {
            m_outcome->showMessage(tone, text);
        }))->open();
    });
}

} // namespace waypost::ui
