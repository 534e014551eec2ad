#include "ui/kit/Look.h"

#include "ui/kit/Refusal.h"

#include <QAction>
#include <QApplication>
#include <QScrollArea>
#include <QStyle>

namespace waypost::ui {
namespace {

QFont scaledFont(double scale, QFont::Weight weight) {
    QFont font = QApplication::font();
    font.setPointSizeF(font.pointSizeF() * scale);
    font.setWeight(weight);
    return font;
}

template <class Layout> Layout* spacedLayout(QWidget* owner, int spacing, int margin) {
    auto* layout = new Layout(owner);
    layout->setSpacing(spacing);
    layout->setContentsMargins(margin, margin, margin, margin);
    return layout;
}

} // namespace

QFont fontOf(TextStyle style) {
    switch (style) {
    case TextStyle::Caption:
    case TextStyle::Error: return scaledFont(0.92, QFont::Normal);
    case TextStyle::Strong: return scaledFont(1, QFont::DemiBold);
    case TextStyle::Heading: return scaledFont(1.23, QFont::DemiBold);
    case TextStyle::Title: return scaledFont(1.62, QFont::DemiBold);
    case TextStyle::Figure: return scaledFont(1.85, QFont::DemiBold);
    default: return QApplication::font();
    }
}

void setLook(QWidget* widget, const char* look) {
    const QString name = QString::fromLatin1(look);
    if (widget->property("look").toString() == name) return;
    widget->setProperty("look", name);
    if (!widget->testAttribute(Qt::WA_WState_Polished)) return;
    widget->style()->unpolish(widget);
    widget->style()->polish(widget);
    widget->update();
}

QString plainToolTip(const QString& text) {
    constexpr qsizetype longest = 400;
    if (text.isEmpty()) return {};
    const QString shown = text.size() > longest ? text.left(longest) + u'…' : text;
    return "<p style='white-space:pre-wrap'>" + shown.toHtmlEscaped() + "</p>";
}

QPushButton* button(const QString& name, const QString& text, const char* look) {
    auto* made = new QPushButton(text);
    made->setObjectName(name);
    made->setAutoDefault(false);
    made->setFocusPolicy(Qt::TabFocus); // a click leaves the focus where the work is
    setLook(made, look);
    return made;
}

QPushButton* buttonFor(QAction* action, const char* look) {
    QPushButton* made = button(action->objectName() + "Button", {}, look);
    made->setIconSize({14, 14});
    const auto mirror = [made, action] {
        made->setText(u' ' + action->iconText()); // Qt leaves too little room after the icon
        made->setIcon(action->icon());
        const QString refusal = refusalOf(action);
        made->setToolTip(refusal.isEmpty() ? action->shortcut().toString(QKeySequence::NativeText) : refusal);
        made->setEnabled(action->isEnabled());
        made->setCheckable(action->isCheckable());
        made->setChecked(action->isChecked());
    };
    mirror();
    QObject::connect(action, &QAction::changed, made, mirror);
    QObject::connect(action, &QObject::destroyed, made, &QObject::deleteLater);
    QObject::connect(made, &QPushButton::clicked, action, [action, mirror] {
        action->trigger();
        mirror(); // a click unchecks a checked button, though its action may stay checked
    });
    return made;
}

QFrame* frame(const char* look) {
    auto* made = new QFrame;
    setLook(made, look);
    return made;
}

QWidget* scrolling(QWidget* content) {
    auto* area = new QScrollArea;
    setLook(content, "clear");
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return area;
}

QVBoxLayout* column(QWidget* owner, int spacing, int margin) {
    return spacedLayout<QVBoxLayout>(owner, spacing, margin);
}

QHBoxLayout* row(QWidget* owner, int spacing, int margin) {
    return spacedLayout<QHBoxLayout>(owner, spacing, margin);
}

} // namespace waypost::ui
