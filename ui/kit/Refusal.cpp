#include "ui/kit/Refusal.h"

#include "ui/kit/Look.h"

#include <QEvent>

namespace waypost::ui {
namespace {

constexpr const char* property = "refusal";

// Says whether this is the control's first refusal.
template <class Control> bool mark(Control* control, const QString& reason) {
    const bool isFirst = !control->property(property).isValid();
    control->setProperty(property, plainToolTip(reason));
    control->setToolTip(refusalOf(control));
    if (!reason.isEmpty()) control->setEnabled(false);
    return isFirst;
}

class WidgetGuard final : public QObject {
public:
    using QObject::QObject;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() == QEvent::EnabledChange && !refusalOf(watched).isEmpty())
            watched->setProperty("enabled", false);
        return false;
    }
};

} // namespace

void refuse(QAction* action, const QString& reason) {
    if (mark(action, reason))
        QObject::connect(action, &QAction::enabledChanged, action, [action] {
            if (!refusalOf(action).isEmpty()) action->setEnabled(false);
        });
}

void refuse(QWidget* widget, const QString& reason) {
    if (mark(widget, reason)) widget->installEventFilter(new WidgetGuard(widget));
}

QString refusalOf(const QObject* control) {
    return control->property(property).toString();
}

} // namespace waypost::ui
