#include "ui/kit/BarList.h"

#include "ui/kit/Format.h"
#include "ui/kit/Painting.h"

#include <QStyledItemDelegate>

namespace waypost::ui {
namespace {

class BarDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option,
                                 const QModelIndex& /*index*/) const override {
        return {0, option.fontMetrics.height() + spacing::page};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        constexpr int barHeight = 4;
        const Colors& colors = themeColors();
        const qint64 count = index.data(BarList::countRole).toLongLong();
        const bool pointedAt = option.state.testAnyFlags(QStyle::State_MouseOver | QStyle::State_HasFocus);
        painter->save();
        if (!option.state.testFlag(QStyle::State_Enabled)) painter->setOpacity(0.45);

        QRect text(option.rect.topLeft(),
                   QSize(option.rect.width(), option.fontMetrics.height() + spacing::near));
        const QRectF bar(text.left(), text.bottom() + 1, text.width(), barHeight);
        paintText(*painter, text, Format::count(count), TextStyle::Body, colors.muted(), Qt::AlignRight);
        text.setRight(text.right() - option.fontMetrics.horizontalAdvance(Format::count(count)) -
                      spacing::near);
        paintText(*painter, text, index.data().toString(), TextStyle::Body,
                  pointedAt ? colors.of(Tone::Accent) : colors.text);

        const double largest = std::max(1.0, index.siblingAtRow(0).data(BarList::countRole).toDouble());
        paintGauge(*painter, bar, static_cast<double>(count) / largest, Tone::Accent);
        painter->restore();
    }
};

} // namespace

BarList::BarList(const QString& name, const QString& title) {
    setObjectName(name);
    setAccessibleName(title);
    setLook(this, "clear");
    setItemDelegate(new BarDelegate(this));
    setEditTriggers(NoEditTriggers);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setFocusPolicy(Qt::TabFocus);
}

} // namespace waypost::ui
