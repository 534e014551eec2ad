#include "ui/panels/overview/TopLinks.h"

#include "ui/kit/Format.h"
#include "ui/kit/Icons.h"
#include "ui/kit/Painting.h"

#include <QStyledItemDelegate>

namespace waypost::ui {
namespace {

class BarDelegate final : public QStyledItemDelegate {
public:
    BarDelegate(const TopLinksModel& model, QObject* parent) : QStyledItemDelegate(parent), m_model(model) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option,
                                 const QModelIndex& /*index*/) const override {
        return {0, option.fontMetrics.height() + spacing::page};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        constexpr int barHeight = 4;
        const Colors& colors = themeColors();
        const qint64 clicks = m_model.linkAt(index.row()).clicks;
        const bool pointedAt = option.state.testAnyFlags(QStyle::State_MouseOver | QStyle::State_HasFocus);
        painter->save();
        if (!option.state.testFlag(QStyle::State_Enabled)) painter->setOpacity(0.45);

        QRect text(option.rect.topLeft(),
                   QSize(option.rect.width(), option.fontMetrics.height() + spacing::near));
        QRectF bar(text.left(), text.bottom() + 1, text.width(), barHeight);
        paintText(*painter, text, Format::count(clicks), TextStyle::Body, colors.muted(), Qt::AlignRight);
        text.setRight(text.right() - option.fontMetrics.horizontalAdvance(Format::count(clicks)) -
                      spacing::near);
        paintText(*painter, text, index.data().toString(), TextStyle::Body,
                  pointedAt ? colors.of(Tone::Accent) : colors.text);

        const double share =
            static_cast<double>(clicks) / static_cast<double>(std::max<qint64>(1, m_model.linkAt(0).clicks));
        paintGauge(*painter, bar, share, Tone::Accent);
        painter->restore();
    }

private:
    const TopLinksModel& m_model;
};

} // namespace

TopLinks::TopLinks() : m_list(new QListView), m_empty(new EmptyState("noClicks")) {
    m_list->setObjectName("topLinks");
    m_list->setAccessibleName(tr("Top links"));
    setLook(m_list, "clear");
    m_list->setModel(&m_model);
    m_list->setItemDelegate(new BarDelegate(m_model, this));
    m_list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_list->setFocusPolicy(Qt::TabFocus);
    m_list->viewport()->setAttribute(Qt::WA_Hover);
    m_list->viewport()->setCursor(Qt::PointingHandCursor);
    m_empty->explain(icon("bar-chart"), tr("No clicks in this span"),
                     tr("Open a short link in a browser, and it shows up here."), tr("Shorten a link"));

    auto* heading = row(nullptr, spacing::near);
    heading->addWidget(new Label(tr("Top links"), TextStyle::Strong), 1);
    heading->addWidget(new Label(tr("Clicks"), TextStyle::Caption));
    body()->addLayout(heading);
    body()->addWidget(m_list, 1);
    body()->addWidget(m_empty, 1);
    m_empty->hide();

    const auto choose = [this](const QModelIndex& index) {
        emit linkChosen(m_model.linkAt(index.row()).shortUrl);
    };
    connect(m_list, &QListView::clicked, this, choose);
    connect(m_list, &QListView::activated, this, choose);
    connect(m_empty, &EmptyState::actionChosen, this, &TopLinks::newLinkWanted);
}

void TopLinks::setLinks(const std::vector<api::TopLink>& links) {
    m_model.setLinks(links);
    m_list->setHidden(links.empty());
    m_empty->setVisible(links.empty());
}

} // namespace waypost::ui
