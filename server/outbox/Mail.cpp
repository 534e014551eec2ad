#include "server/outbox/Mail.h"

#include <QDateTime>

namespace waypost {
namespace {

QString readable(Time time) {
    return toDateTime(time).toString(u"yyyy-MM-dd HH:mm 'UTC'");
}

QString describe(const std::vector<api::Link>& links) {
    QString text;
    for (const api::Link& link : links) {
        text += link.shortUrl + u'\n';
        if (links.size() == 1) text += "  Leads to: " + link.longUrl.value_or(QString()) + u'\n';
        if (links.size() == 1 && link.title) text += "  Title: " + *link.title + u'\n';
        if (link.expiresAt) text += "  Expires: " + readable(*link.expiresAt) + u'\n';
    }
    return text;
}

QString howToStop(const QString& option) {
    return "\nTo stop these mails, turn off " + option + " for your Waypost account.\n";
}

// RFC 2047, for anything that a reader would not take as it stands. No line break survives either way.
QByteArray headerText(const QString& text) {
    const bool isPlain = text.size() < 900 && !text.contains("=?") &&
                         std::ranges::all_of(text, [](QChar c) { return c >= u' ' && c <= u'~'; });
    if (isPlain) return text.toLatin1();
    constexpr qsizetype charactersPerWord = 9; // at most 36 bytes, which fit a line of 76
    const QList<uint> characters = text.toUcs4();
    QByteArrayList words;
    for (qsizetype i = 0; i < characters.size(); i += charactersPerWord) {
        const std::u32string part(characters.begin() + i,
                                  characters.begin() + std::min(i + charactersPerWord, characters.size()));
        words << "=?UTF-8?B?" + QString::fromStdU32String(part).toUtf8().toBase64() + "?=";
    }
    return words.join("\r\n ");
}

QByteArray quotedPrintable(const QString& text) {
    constexpr qsizetype longestLine = 75;
    QByteArray encoded;
    for (const QString& line : text.split(u'\n')) {
        QByteArray rest = line.toUtf8().toPercentEncoding(R"( !"#$%&'()*+,/:;<>?@[\]^`{|})", "=", '=');
        while (rest.size() > longestLine) {
            const qsizetype escape = rest.lastIndexOf('=', longestLine - 1);
            const qsizetype cut = escape > longestLine - 3 ? escape : longestLine;
            encoded += rest.left(cut) + "=\r\n";
            rest.remove(0, cut);
        }
        encoded += rest + "\r\n";
    }
    return encoded;
}

} // namespace

Mail Mail::linksCreated(const QString& to, const std::vector<api::Link>& links) {
    const bool one = links.size() == 1;
    return {to,
            one ? "Your short link " + links[0].shortUrl
                : QString("Your %1 new short links").arg(links.size()),
            (one ? QString("Your short link is ready.\n\n") : QString("Your short links are ready.\n\n")) +
                describe(links) + howToStop("mail_on_create")};
}

Mail Mail::linksExpiring(const QString& to, const std::vector<api::Link>& links) {
    const QString subject = links.size() == 1
                                ? "Your short link " + links[0].shortUrl + " expires soon"
                                : QString("%1 of your short links expire soon").arg(links.size());
    return {to, subject,
            subject + ". To keep a link working, change or remove its expiry.\n\n" + describe(links) +
                howToStop("mail_on_expiry")};
}

Mail Mail::alert(const QString& to, const api::Alert& alert, bool raised, const QString& baseUrl) {
    return {to, (raised ? QString("Waypost alert: ") : QString("Waypost alert cleared: ")) + alert.title,
            (raised ? QString() : QString("This is over:\n\n")) + alert.detail + "\n\nServer: " + baseUrl +
                "\nBegan: " + readable(alert.since) + "\nConsole panel: " + nameOf(alert.panel) + u'\n' +
                howToStop("mail_on_alert")};
}

Mail Mail::test(const QString& to, const QString& baseUrl) {
    return {to, "A test from Waypost", "Mail from the Waypost server at " + baseUrl + " reaches you.\n"};
}

QByteArray Mail::forSmtp(const Sender& from, const QByteArray& id, Time createdAt) const {
    QByteArray name = headerText(from.name);
    if (!name.isEmpty()) name = (name.startsWith("=?") ? name : '"' + name + '"') + ' ';
    return QByteArrayList{
        "Date: " +
            QLocale::c().toString(toDateTime(createdAt), u"ddd, dd MMM yyyy HH:mm:ss +0000").toLatin1(),
        "From: " + name + '<' + from.address.toLatin1() + '>',
        "To: " + to.toLatin1(),
        "Subject: " + headerText(subject),
        "Message-ID: <" + id + '@' + from.address.section(u'@', -1).toLatin1() + '>',
        "Auto-Submitted: auto-generated",
        "MIME-Version: 1.0",
        "Content-Type: text/plain; charset=utf-8",
        "Content-Transfer-Encoding: quoted-printable",
        "",
        quotedPrintable(text.trimmed())}
        .join("\r\n");
}

QByteArray Mail::forApi(const Sender& from) const {
    return api::serialise(
        {{"from", from.name.isEmpty() ? from.address : u'"' + from.name + "\" <" + from.address + u'>'},
         {"to", QJsonArray{to}},
         {"subject", subject},
         {"text", text}});
}

} // namespace waypost
