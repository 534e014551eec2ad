#pragma once

#include "ui/kit/Banner.h"

#include <QTimer>

namespace waypost::ui {

// Says how an action went, floating at the foot of its parent, and leaves by itself.
class Toast : public Banner {
    Q_OBJECT

public:
    explicit Toast(QWidget* parent);

    void pop(Tone tone, const QString& text, Offer offer = {});

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place();

    QTimer m_life;
};

} // namespace waypost::ui
