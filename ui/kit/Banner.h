#pragma once

#include "ui/kit/IconView.h"
#include "ui/kit/Label.h"
#include "ui/kit/Theme.h"

#include <functional>

namespace waypost::ui {

// What a message offers to do about it.
struct Offer {
    QString text;
    std::function<void()> take;
};

// A message in a tinted strip. It is hidden until it has one.
class Banner : public QWidget {
    Q_OBJECT

public:
    explicit Banner(const QString& name, QWidget* parent = nullptr);

    void showMessage(Tone tone, const QString& text, Offer offer = {});
    [[nodiscard]] QString text() const { return m_text->text(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Tone m_tone = Tone::Neutral;
    IconView* m_icon;
    Label* m_text;
    QPushButton* m_button;
    Offer m_offer;
};

} // namespace waypost::ui
