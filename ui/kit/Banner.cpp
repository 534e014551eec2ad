#include "ui/kit/Banner.h"

#include "ui/kit/Icons.h"

namespace waypost::ui {

Banner::Banner(const QString& name, QWidget* parent)
    : QWidget(parent), m_icon(new IconView(16)), m_text(new Label({}, TextStyle::Body, 4)),
      m_button(button(name + "Offer", {}, "quiet")) {
    setObjectName(name);
    auto* layout = row(this, spacing::near + 2);
    layout->setContentsMargins(spacing::gap, spacing::near + 1, spacing::gap, spacing::near + 1);
    layout->addWidget(m_icon);
    layout->addWidget(m_text, 1);
    layout->addWidget(m_button);
    connect(m_button, &QPushButton::clicked, this, [this] {
        hide();
        if (const Offer offer = std::exchange(m_offer, {}); offer.take) offer.take();
    });
    hide();
}

void Banner::showMessage(Tone tone, const QString& text, Offer offer) {
    m_offer = std::move(offer);
    m_button->setText(m_offer.text);
    m_button->setVisible(static_cast<bool>(m_offer.take));
    m_icon->setIcon(iconOf(tone));
    m_text->setText(text);
    if (std::exchange(m_tone, tone) != tone) update();
    show();
}

void Banner::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QColor edge = themeColors().of(m_tone);
    edge.setAlphaF(0.4F);
    painter.setPen(edge);
    painter.setBrush(themeColors().washOf(m_tone));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 9, 9);
}

} // namespace waypost::ui
