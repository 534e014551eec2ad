#include "ui/panels/links/LinkActions.h"

#include "ui/kit/Icons.h"
#include "ui/kit/Toast.h"
#include "ui/models/ConfirmationText.h"
#include "ui/models/LinkText.h"
#include "ui/panels/links/EditDialog.h"

#include <QClipboard>
#include <QDesktopServices>
#include <QGuiApplication>

namespace waypost::ui {

LinkActions::LinkActions(Client& client, QWidget* panel, Toast* toast)
    : m_client(client), m_panel(panel), m_toast(toast) {
    m_set.copy = add("copy", icon("clipboard"), tr("&Copy short link"), QKeySequence::Copy, [this] {
        QStringList urls;
        for (const api::Link& link : std::as_const(m_selection)) urls << link.shortUrl;
        copy(urls);
    });
    m_set.copyDestination = add("copyDestination", {}, tr("Copy &destination"), tr("Ctrl+Shift+C"),
                                [this] { copy({LinkText::destination(m_selection.first())}); });
    m_set.open = add("open", icon("box-arrow-up-right"), tr("&Open in browser"), tr("Ctrl+O"),
                     [this] { openInBrowser(); });
    m_set.edit = add("edit", icon("pencil"), tr("&Edit…"), tr("F2"), [this] { edit(); });
    m_set.trace =
        add("traceLink", icon("signpost-split"), tr("&Trace through the caches"), tr("Ctrl+Shift+T"),
            [this] { emit traceWanted(QString(m_selection.first().shortCode)); });
    addSeparator();
    m_set.revoke = add("revoke", icon("slash-circle", Tone::Bad), tr("&Revoke"), tr("Del"),
                       [this] { change(Verb::Revoke, &Client::revokeLink, codesFor(Verb::Revoke)); });
    m_set.restore = add("restore", icon("arrow-counterclockwise"), tr("Re&store"), tr("Ctrl+R"),
                        [this] { change(Verb::Restore, &Client::restoreLink, codesFor(Verb::Restore)); });
    m_set.undo = add("undo", {}, tr("&Undo revoke"), QKeySequence::Undo,
                     [this] { change(Verb::Restore, &Client::restoreLink, m_undoable); });
    addSeparator();
    m_set.erase = add("erase", icon("trash3"), tr("Er&ase…"), tr("Shift+Del"), [this] { confirmErase(); });

    m_set.copy->setIconText(tr("Copy"));
    m_set.open->setIconText(tr("Open"));
    m_set.edit->setIconText(tr("Edit"));
    setSelection({});
    setUndoable({});
}

QAction* LinkActions::add(const QString& name, const QIcon& icon, const QString& text,
                          const QKeySequence& keys, std::function<void()> run) {
    auto* action = new QAction(icon, text, m_panel);
    action->setObjectName(name);
    action->setShortcut(keys);
    connect(action, &QAction::triggered, this, std::move(run));
    return m_menu.emplaceBack(action);
}

void LinkActions::addSeparator() {
    m_menu.emplaceBack(new QAction(this))->setSeparator(true);
}

void LinkActions::setSelection(QList<api::Link> links) {
    m_selection = std::move(links);
    const bool one = m_selection.size() == 1;
    m_set.copy->setEnabled(!m_selection.isEmpty());
    m_set.copyDestination->setEnabled(one && m_selection.first().longUrl);
    m_set.open->setEnabled(one);
    m_set.trace->setEnabled(one);
    m_set.edit->setEnabled(one && !m_selection.first().erased);
    m_set.revoke->setEnabled(!codesFor(Verb::Revoke).isEmpty());
    m_set.restore->setEnabled(!codesFor(Verb::Restore).isEmpty());
    m_set.erase->setEnabled(!codesFor(Verb::Erase).isEmpty());
}

// Leaves out the links that the verb would not change, so that an undo restores no more than was revoked.
QStringList LinkActions::codesFor(Verb verb) const {
    QStringList codes;
    for (const api::Link& link : m_selection) {
        const bool revoked = link.status == LinkStatus::Revoked;
        if (!link.erased && (verb == Verb::Erase || revoked == (verb == Verb::Restore)))
            codes << link.shortCode;
    }
    return codes;
}

void LinkActions::copy(const QStringList& lines) {
    QGuiApplication::clipboard()->setText(lines.join(u'\n'));
    m_toast->pop(Tone::Good, lines.size() == 1
                                 ? tr("Copied %1").arg(lines.first())
                                 : tr("Copied %Ln links", nullptr, static_cast<int>(lines.size())));
}

void LinkActions::openInBrowser() {
    // The address comes from a server, and the desktop would hand any other scheme to some other program.
    const QUrl url(m_selection.first().shortUrl);
    if ((url.scheme() != "http" && url.scheme() != "https") || !QDesktopServices::openUrl(url))
        m_toast->pop(Tone::Bad, tr("No browser could be started. Copy the link and paste it into one."));
}

void LinkActions::edit() {
    auto* dialog = new EditDialog(m_client, m_selection.first(), m_panel);
    connect(dialog, &EditDialog::saved, this, [this](const api::ChangedLink& change) {
        emit linkChanged(change.link);
        BulkChange::Outcome outcome;
        outcome.add(change);
        report(Verb::Save, outcome);
    });
    dialog->open();
}

void LinkActions::confirmErase() {
    const QStringList codes = codesFor(Verb::Erase);
    const QString question = codes.size() == 1
                                 ? tr("Erase %1?").arg(LinkText::path(codes.first()))
                                 : tr("Erase %Ln links?", nullptr, static_cast<int>(codes.size()));
    const Dialog* dialog = Dialog::confirm(
        m_panel, question,
        tr("Erasing stops a link and wipes its destination, title and history. Its code can never be used "
           "again. This can't be undone; revoking can."),
        tr("Erase"));
    connect(dialog, &QDialog::accepted, this,
            [this, codes] { change(Verb::Erase, &Client::eraseLink, codes); });
}

void LinkActions::change(Verb verb, BulkChange::Request request, const QStringList& codes) {
    auto* bulk = new BulkChange(m_client, request, codes, this);
    setUndoable({});
    connect(bulk, &BulkChange::linkChanged, this, &LinkActions::linkChanged);
    connect(bulk, &BulkChange::finished, this,
            [this, verb](const BulkChange::Outcome& outcome) { report(verb, outcome); });
}

void LinkActions::report(Verb verb, const BulkChange::Outcome& outcome) {
    Tone tone = ConfirmationText::tone(outcome.confirmation);
    QStringList sentences;
    if (!outcome.changed.isEmpty())
        sentences << summary(verb, outcome.changed) << ConfirmationText::sentence(outcome.confirmation);
    if (outcome.failures > 0) {
        tone = Tone::Bad;
        if (!sentences.isEmpty()) sentences << tr("%Ln failed.", nullptr, static_cast<int>(outcome.failures));
        sentences << outcome.lastFailure;
    }

    Offer offer;
    if (verb == Verb::Revoke && !outcome.changed.isEmpty()) {
        setUndoable(outcome.changed);
        offer = {tr("Undo"), [this] { m_set.undo->trigger(); }};
    }
    m_toast->pop(tone, sentences.join(u' '), std::move(offer));
    emit changesFinished();
}

QString LinkActions::summary(Verb verb, const QStringList& codes) {
    const int count = static_cast<int>(codes.size());
    const QString path = LinkText::path(codes.first());
    switch (verb) {
    case Verb::Revoke:
        return count == 1 ? tr("Revoked %1.").arg(path) : tr("Revoked %Ln links.", nullptr, count);
    case Verb::Restore:
        return count == 1 ? tr("Restored %1.").arg(path) : tr("Restored %Ln links.", nullptr, count);
    case Verb::Erase:
        return count == 1 ? tr("Erased %1.").arg(path) : tr("Erased %Ln links.", nullptr, count);
    case Verb::Save: return tr("Saved %1.").arg(path);
    }
    return {};
}

void LinkActions::setUndoable(const QStringList& revoked) {
    m_undoable = revoked;
    m_set.undo->setEnabled(!revoked.isEmpty());
}

} // namespace waypost::ui
