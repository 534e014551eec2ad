#include "ui/panels/links/LinkActions.h"

#include "ui/kit/Icons.h"
#include "ui/kit/Refusal.h"
#include "ui/kit/Toast.h"
#include "ui/models/LinkText.h"
#include "ui/panels/links/EditDialog.h"
#include "ui/panels/links/QrDialog.h"
#include "ui/panels/links/TagDialog.h"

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
    m_set.tag = add("tag", icon("tag"), tr("Ta&g…"), tr("Ctrl+G"), [this] { tag(); });
    m_set.analytics = add("linkAnalytics", icon("bar-chart"), tr("Anal&ytics of the link"), tr("Ctrl+I"),
                          [this] { emit analyticsWanted(m_selection.first().name()); });
    m_set.qrCode = add("qr", icon("qr-code"), tr("&QR code…"), tr("Ctrl+K"),
                       [this] { (new QrDialog(m_client, m_selection.first(), m_panel))->open(); });
    m_set.trace = add("traceLink", icon("signpost-split"), tr("&Trace through the caches"),
                      tr("Ctrl+Shift+T"), [this] { emit traceWanted(m_selection.first().name()); });
    addSeparator();
    m_set.revoke = add("revoke", icon("slash-circle", Tone::Bad), tr("&Revoke"), tr("Del"),
                       [this] { change(Verb::Revoke, namesFor(Verb::Revoke)); });
    m_set.restore = add("restore", icon("arrow-counterclockwise"), tr("Re&store"), tr("Ctrl+R"),
                        [this] { change(Verb::Restore, namesFor(Verb::Restore)); });
    m_set.undo = add("undo", {}, tr("&Undo revoke"), QKeySequence::Undo,
                     [this] { change(Verb::Restore, m_undoable); });
    addSeparator();
    m_set.erase = add("erase", icon("trash3"), tr("Er&ase…"), tr("Shift+Del"), [this] { confirmErase(); });

    m_set.copy->setIconText(tr("Copy"));
    m_set.open->setIconText(tr("Open"));
    m_set.edit->setIconText(tr("Edit"));
    m_set.tag->setIconText(tr("Tag"));
    m_set.analytics->setIconText(tr("Analytics"));
    m_set.qrCode->setIconText(tr("QR code"));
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
    if (m_onlyOwner) {
        const bool allOwn = std::ranges::all_of(
            m_selection, [this](const api::Link& link) { return link.owner == m_onlyOwner; });
        for (QAction* action : {m_set.edit, m_set.tag, m_set.revoke, m_set.restore, m_set.erase})
            refuse(action, allOwn ? QString() : tr("A member can change only their own links."));
    }
    const bool one = m_selection.size() == 1;
    m_set.copy->setEnabled(!m_selection.isEmpty());
    m_set.copyDestination->setEnabled(one && m_selection.first().longUrl);
    for (QAction* action : {m_set.open, m_set.analytics, m_set.qrCode, m_set.trace}) action->setEnabled(one);
    m_set.edit->setEnabled(one && m_selection.first().longUrl); // neither erased, nor protected and another's
    m_set.tag->setEnabled(!namesFor(Verb::Tag).isEmpty());
    m_set.revoke->setEnabled(!namesFor(Verb::Revoke).isEmpty());
    m_set.restore->setEnabled(!namesFor(Verb::Restore).isEmpty());
    m_set.erase->setEnabled(!namesFor(Verb::Erase).isEmpty());
}

// Leaves out the links that the verb would not change, so that an undo restores no more than was revoked.
QStringList LinkActions::namesFor(Verb verb) const {
    QStringList names;
    for (const api::Link& link : m_selection) {
        const bool revoked = link.status == LinkStatus::Revoked;
        if (link.erased || verb == (revoked ? Verb::Revoke : Verb::Restore)) continue;
        names << link.name();
    }
    return names;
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
        BulkChange::Outcome outcome{Verb::Save, {change.link.name()}};
        outcome.add(change);
        report(outcome);
    });
    dialog->open();
}

void LinkActions::tag() {
    QList<api::Link> links = m_selection;
    links.removeIf([](const api::Link& link) { return link.erased; });
    auto* dialog = new TagDialog(links, m_panel);
    connect(dialog, &TagDialog::chosen, this,
            [this, names = namesFor(Verb::Tag)](const api::Tags& tags, bool adds) {
                change(adds ? Verb::Tag : Verb::Untag, names, tags);
            });
    dialog->open();
}

void LinkActions::confirmErase() {
    const QStringList names = namesFor(Verb::Erase);
    const QString question = names.size() == 1
                                 ? tr("Erase %1?").arg(LinkText::path(names.first()))
                                 : tr("Erase %Ln links?", nullptr, static_cast<int>(names.size()));
    const Dialog* dialog = Dialog::confirm(
        m_panel, question,
        tr("Erasing stops a link and wipes its destination, title and history. Its code can never be used "
           "again. This can't be undone; revoking can."),
        tr("Erase"));
    connect(dialog, &QDialog::accepted, this, [this, names] { change(Verb::Erase, names); });
}

void LinkActions::change(Verb verb, const QStringList& names, const api::Tags& tags) {
    auto* bulk = new BulkChange(m_client, verb, names, tags, this);
    setUndoable({});
    connect(bulk, &BulkChange::linkChanged, this, &LinkActions::linkChanged);
    connect(bulk, &BulkChange::finished, this, &LinkActions::report);
}

void LinkActions::report(const BulkChange::Outcome& outcome) {
    Offer offer;
    if (outcome.verb == Verb::Revoke && !outcome.changed.isEmpty()) {
        setUndoable(outcome.changed);
        offer = {tr("Undo"), [this] { m_set.undo->trigger(); }};
    }
    m_toast->pop(outcome.tone(), outcome.text(), std::move(offer));
    emit changesFinished();
}

void LinkActions::setUndoable(const QStringList& revoked) {
    m_undoable = revoked;
    m_set.undo->setEnabled(!revoked.isEmpty());
}

} // namespace waypost::ui
