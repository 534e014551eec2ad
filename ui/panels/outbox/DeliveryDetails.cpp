#include "ui/panels/outbox/DeliveryDetails.h"

#include "ui/kit/Dialog.h"
#include "ui/kit/EmptyState.h"
#include "ui/kit/Format.h"
#include "ui/kit/IconView.h"
#include "ui/kit/Icons.h"
#include "ui/kit/Label.h"
#include "ui/kit/Pill.h"
#include "ui/kit/Segments.h"
#include "ui/models/OutboxText.h"

#include <QPlainTextEdit>
#include <QStackedWidget>

namespace waypost::ui {
namespace {

using namespace std::chrono_literals;

QWidget* blockFor(const api::Attempt& attempt) {
    auto* block = new QWidget;
    auto* grid = new QGridLayout(block);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(spacing::near);
    grid->setVerticalSpacing(1);
    grid->setColumnStretch(1, 1);
    auto* answer = new Label(attempt.answer.simplified(), TextStyle::Body, 8);
    answer->setObjectName("answer");
    grid->addWidget(new IconView(14, iconOf(attempt.delivered ? Tone::Good : Tone::Bad)), 0, 0);
    grid->addWidget(new Label(DeliveryDetails::tr("Attempt %1  ·  %2  ·  %3  ·  %4")
                                  .arg(Format::count(attempt.number), Format::clock(attempt.at),
                                       Format::lag(attempt.tookMs), attempt.node),
                              TextStyle::Caption),
                    0, 1);
    grid->addWidget(answer, 1, 1);
    block->setToolTip(Format::dateAndTime(attempt.at));
    return block;
}

} // namespace

DeliveryDetails::DeliveryDetails(Client& client)
    : Card({}, spacing::gap - 2), m_client(client),
      m_retry(addAction(icon("arrow-repeat"), tr("&Retry now"), this, &DeliveryDetails::retry)),
      m_discard(addAction(icon("trash3"), tr("&Discard…"), this, &DeliveryDetails::discard)),
      m_event(new Label({}, TextStyle::Heading)), m_state(new Pill("noticeState")),
      m_recipient(new Label({}, TextStyle::Caption)), m_payload(new QPlainTextEdit),
      m_empty(new EmptyState("noNotice")), m_facts(buildFacts()),
      m_poller(this, 1s, [this](Poller::Ticket ticket) { ask(ticket); }) {
    body()->addWidget(m_empty);
    body()->addWidget(m_facts);
    connect(this, &DeliveryDetails::finished, &m_poller, &Poller::pollNow);
    follow({});
}

QWidget* DeliveryDetails::buildFacts() {
    m_retry->setObjectName("retryNow");
    m_discard->setObjectName("discard");
    m_discard->setIconText(tr("Discard…"));
    m_payload->setObjectName("payload");
    m_payload->setAccessibleName(tr("Payload"));
    m_payload->setReadOnly(true);
    m_payload->setTabChangesFocus(true);
    m_payload->setFont(fontOf(TextStyle::Caption));

    auto* heading = new QGridLayout;
    heading->setSpacing(2);
    heading->addWidget(m_event, 0, 0);
    heading->addWidget(m_state, 0, 1);
    heading->addWidget(m_recipient, 1, 0, 1, 2);

    auto* attempts = new QWidget;
    attempts->setObjectName("attempts");
    auto* lines = column(attempts, 0);
    m_attempts = column(nullptr, spacing::near + 2);
    lines->addLayout(m_attempts);
    lines->addStretch();
    auto* pages = new QStackedWidget;
    pages->addWidget(scrolling(attempts));
    pages->addWidget(m_payload);
    pages->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* choice = new Segments("noticePart", {tr("Attempts"), tr("Payload")});
    connect(choice, &Segments::changed, pages,
            [pages, choice] { pages->setCurrentIndex(choice->current()); });

    auto* buttons = row(nullptr, spacing::near - 2);
    buttons->addWidget(buttonFor(m_retry, "small"));
    buttons->addWidget(buttonFor(m_discard, "small"));

    auto* facts = new QWidget;
    auto* layout = column(facts, spacing::near);
    layout->addLayout(heading);
    layout->addWidget(choice);
    layout->addWidget(pages, 1);
    layout->addLayout(buttons);
    return facts;
}

void DeliveryDetails::follow(const QString& id) {
    if (id == m_id && !id.isEmpty()) return;
    m_id = id;
    m_attemptsShown.reset();
    m_canAct = false; // the last notice is still on show
    offerActions();
    if (id.isEmpty())
        showInstead(icon("cursor"), tr("No notice selected"),
                    tr("Select one to see its payload, and the answer to each attempt."));
    m_poller.pollNow();
}

void DeliveryDetails::ask(Poller::Ticket ticket) {
    if (m_id.isEmpty()) return;
    m_client.showDelivery(m_id, this, [this, ticket](const Result<api::DeliveryDetail>& delivery) {
        if (!m_poller.accept(ticket)) return;
        if (delivery)
            showDelivery(*delivery);
        else if (delivery.error().kind == ErrorKind::NotFound)
            follow({});
        else
            showInstead(iconOf(Tone::Warning), tr("The notice can't be read"), delivery.error().detail);
    });
}

void DeliveryDetails::showInstead(const QIcon& picture, const QString& headline, const QString& detail) {
    m_empty->explain(picture, headline, detail);
    m_facts->hide();
    m_empty->show();
    m_canAct = false;
    offerActions();
}

void DeliveryDetails::showDelivery(const api::DeliveryDetail& delivery) {
    const Cell state = OutboxText::state(delivery);
    m_event->setText(OutboxText::event(delivery.event));
    m_state->setState(state.tone, state.text);
    m_recipient->setText(tr("To %1  ·  %2").arg(delivery.recipient, delivery.id));
    // Only when there is news, to keep the reader's place and selection.
    if (!m_attemptsShown) m_payload->setPlainText(OutboxText::payload(delivery));
    if (m_attemptsShown != delivery.history.size()) showAttempts(delivery.history);
    m_empty->hide();
    m_facts->show();
    m_canAct = !delivery.inFlight && delivery.state != api::DeliveryState::Delivered;
    offerActions();
}

void DeliveryDetails::showAttempts(const std::vector<api::Attempt>& attempts) {
    m_attemptsShown = attempts.size();
    while (m_attempts->count() > 0) delete m_attempts->itemAt(0)->widget();
    for (const api::Attempt& attempt : attempts) m_attempts->addWidget(blockFor(attempt));
    if (attempts.empty()) m_attempts->addWidget(new Label(tr("No attempt has ended yet."), TextStyle::Muted));
}

// The panel's menu stays in view, and must not act on a notice that is not.
void DeliveryDetails::offerActions() {
    for (QAction* action : {m_retry, m_discard}) action->setEnabled(m_canAct && isVisible());
}

void DeliveryDetails::showEvent(QShowEvent* /*event*/) {
    offerActions();
}

void DeliveryDetails::hideEvent(QHideEvent* /*event*/) {
    m_canAct = false;
    offerActions();
}

void DeliveryDetails::retry() {
    m_client.retryDelivery(m_id, this, [this](const Result<api::Delivery>& due) {
        emit finished(due ? Tone::Good : Tone::Bad, due ? tr("The notice is due now.") : due.error().detail);
    });
}

void DeliveryDetails::discard() {
    auto* question = Dialog::confirm(this, tr("Discard this notice?"),
                                     tr("It will never be delivered. This can't be undone."), tr("Discard"));
    connect(question, &QDialog::accepted, this, [this, id = m_id] {
        m_client.discardDelivery(id, this, [this](const Result<api::Delivery>& gone) {
            emit finished(gone ? Tone::Good : Tone::Bad,
                          gone ? tr("Discarded the notice.") : gone.error().detail);
        });
    });
}

} // namespace waypost::ui
