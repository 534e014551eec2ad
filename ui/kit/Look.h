#pragma once

#include <QBoxLayout>
#include <QFrame>
#include <QPushButton>

// Small builders for widgets that differ only in their look in Theme.qss.
namespace waypost::ui {

enum class TextStyle : std::uint8_t { Body, Muted, Caption, Error, Strong, Heading, Title, Figure };

QFont fontOf(TextStyle style);

void setLook(QWidget* widget, const char* look);

// Tool tips take anything that looks like markup for markup. This one shows `text` as it is.
QString plainToolTip(const QString& text);

QPushButton* button(const QString& name, const QString& text, const char* look = "");
// Triggers the action, mirrors it, and goes when it does.
QPushButton* buttonFor(QAction* action, const char* look = "");
QFrame* frame(const char* look);
// Scrolls `content` up and down when there is no room for it.
QWidget* scrolling(QWidget* content);

QVBoxLayout* column(QWidget* owner, int spacing, int margin = 0);
QHBoxLayout* row(QWidget* owner, int spacing, int margin = 0);

} // namespace waypost::ui
