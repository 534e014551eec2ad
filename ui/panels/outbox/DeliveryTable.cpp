#include "ui/panels/outbox/DeliveryTable.h"

#include "ui/kit/DropDown.h"
#include "ui/kit/EmptyState.h"
#include "ui/kit/RowView.h"
#include "ui/kit/Segments.h"
#include "ui/models/OutboxText.h"

namespace waypost::ui {
namespace {

using api::DeliveryState;

constexpr std::array<std::optional<DeliveryState>, 5> filters{std::nullopt, DeliveryState::Pending,
                                                              DeliveryState::Retrying, DeliveryState::Dead,
                                                              DeliveryState::Delivered};

Segments* stateChoice() {
    QStringList names;
    for (const auto& state : filters) names << (state ? OutboxText::state(*state) : DeliveryTable::tr("All"));
    return new Segments("stateFilter", names);
}

} // namespace

DeliveryTable::DeliveryTable()
    : TableCard("notices", tr("Notices"), OutboxText::deliveryColumns()), m_state(stateChoice()),
      m_channel(new ChoiceBox) {
    m_state->setAccessibleName(tr("State"));
    m_channel->setObjectName("channelFilter");
    m_channel->setAccessibleName(tr("Channel"));
    m_channel->setFixedWidth(fontMetrics().height() * 8);
    m_channel->addItem(tr("All channels"));
    heading()->addWidget(m_channel);
    heading()->addWidget(m_state);
    m_channel->hide();

    const auto startOver = [this] {
        m_limit = pageSize;
        view()->scrollToTop();
        emit queryChanged();
    };
    connect(m_state, &Segments::changed, this, startOver);
    connect(m_channel, &QComboBox::currentIndexChanged, this, startOver);
    connect(this, &TableCard::endReached, this, [this] {
        if (view()->model()->rowCount() < m_limit || m_limit >= api::Page<api::Delivery>::maxSize) return;
        m_limit += pageSize;
        emit queryChanged();
    });
}

api::OutboxQuery DeliveryTable::query() const {
    return {.state = filters.at(static_cast<std::size_t>(m_state->current())),
            .channel = m_channel->currentData().toString(),
            .limit = m_limit};
}

void DeliveryTable::reveal(const QString& id) {
    showOnly(std::nullopt);
    m_wanted = id;
}

void DeliveryTable::showOnly(std::optional<DeliveryState> state) {
    m_state->setCurrent(static_cast<int>(std::ranges::find(filters, state) - filters.begin()));
    m_channel->setCurrentIndex(0);
}

void DeliveryTable::showReport(const api::OutboxReport& report) {
    QList<Row> rows;
    for (const api::Delivery& delivery : report.items) rows << OutboxText::row(delivery, report);
    setRows(rows);
    setNote(report.nextCursor ? tr("The newest %Ln", nullptr, static_cast<int>(rows.size())) : QString());
    if (!m_wanted.isEmpty()) select(std::exchange(m_wanted, {}));
    offerChannels(report.channels);
    explainEmptiness(report);
}

void DeliveryTable::offerChannels(const std::vector<api::Channel>& channels) {
    QStringList names;
    for (const api::Channel& channel : channels) names << OutboxText::name(channel);
    if (std::exchange(m_channelNames, names) == names) return;

    const QVariant chosen = m_channel->currentData();
    const QSignalBlocker quiet(m_channel);
    while (m_channel->count() > 1) m_channel->removeItem(1);
    for (const api::Channel& channel : channels) m_channel->addItem(OutboxText::name(channel), channel.name);
    m_channel->setCurrentIndex(channels.size() > 1 ? std::max(0, m_channel->findData(chosen)) : 0);
    m_channel->view()->setMinimumWidth(m_channel->view()->sizeHintForColumn(0) + spacing::page);
    m_channel->setVisible(channels.size() > 1);
}

void DeliveryTable::explainEmptiness(const api::OutboxReport& report) {
    if (report.error)
        emptyState()->explain(iconOf(Tone::Warning), tr("The notices can't be listed"),
                              tr("They are kept in the database, and are sent when it is back."));
    else if (report.channels.empty())
        emptyState()->explain(icon("send", Tone::Accent), tr("No channel is set up"),
                              OutboxText::howToSetUp(), tr("Add a webhook…"));
    else if (query().state || !query().channel.isEmpty())
        emptyState()->explain(icon("search"), tr("No notices match"), tr("Try another state or channel."));
    else
        emptyState()->explain(
            icon("inbox"), tr("Nothing to send"),
            tr("Notices of links and alerts show up here, and stay for a day once delivered."));
}

} // namespace waypost::ui
