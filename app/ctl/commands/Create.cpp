#include "app/ctl/BatchCreate.h"
#include "app/ctl/LinkOptions.h"
#include "app/ctl/Questions.h"
#include "app/ctl/commands/Commands.h"
#include "server/domain/Destination.h"

#include <QFile>
#include <QFileInfo>

namespace waypost::ctl {
namespace {

struct CreateOptions {
    QString url;
    std::optional<QString> alias;
    std::optional<QString> domain;
    LinkOptions link;
    bool reuse = false;
};

// All but the destination.
Result<api::CreateLink> requestFor(Output& output, const CreateOptions& options) {
    const LinkOptions& link = options.link;
    api::CreateLink request{.customAlias = options.alias,
                            .expiryDate = link.expiry,
                            .title = link.title,
                            .redirectStatus = link.redirectStatus,
                            .strict = link.strict,
                            .reuse = options.reuse,
                            .maxClicks = link.maxClicks,
                            .forwardQuery = link.forwardQuery,
                            .domain = options.domain};
    WAYPOST_TRY(request.tags, link.parsedTags());
    WAYPOST_TRY(request.password, link.password.read(output));
    return request;
}

Result<void> createFromInput(Session& session, const CreateOptions& options) {
    if (options.alias) return wrongUsage("An alias names one link, so --alias needs a URL beside it.");
    if (options.link.password.fromInput)
        return wrongUsage("Standard input holds the URLs, so give the password with --password-file.");
    WAYPOST_TRY(const api::CreateLink model, requestFor(session.output(), options));
    QFile input;
    const QByteArray file = input.open(stdin, QIODevice::ReadOnly) ? input.readAll() : QByteArray();
    if (input.error() != QFile::NoError)
        return fail(ErrorKind::Invalid, "unreadable_input",
                    "Can't read standard input: " + input.errorString() + u'.');
    WAYPOST_TRY(std::vector<ListedUrl> urls, readUrlList(file));
    if (urls.empty()) return wrongUsage("No URL was given, as an argument or on standard input.");
    for (ListedUrl& listed : urls)
        if (listed.url) listed.url = options.link.destination(*listed.url);
    return createEach(session, std::move(urls), model);
}

Result<void> create(Session& session, const CreateOptions& options) {
    // Null is no argument. An empty one, from an unset variable say, must not swallow a script's input.
    if (options.url == "-" || (options.url.isNull() && !canAsk())) return createFromInput(session, options);
    if (options.url.isEmpty()) return wrongUsage("Give a URL, or a list of them on standard input.");

    // Or else "create urls.txt" would make a link to https://urls.txt.
    if (withDefaultScheme(options.url) != options.url && QFileInfo(options.url).isFile())
        return wrongUsage(QString("\"%1\" is a file. To shorten its lines, run \"waypostctl create < %1\". "
                                  "If it is a URL, start it with https://.")
                              .arg(options.url));
    // Or else "create --password secret" would make a link to https://secret.
    if (options.link.password.fromInput && !options.url.contains(u'.') && !options.url.contains(u':'))
        return wrongUsage("--password takes no value, and the word that was given doesn't look like a URL.");
    WAYPOST_TRY(api::CreateLink request, requestFor(session.output(), options));
    request.longUrl = options.link.destination(options.url);
    WAYPOST_TRY(const api::Link link, session.call<api::Link>(&Client::createLink, request));
    session.output().result(link, [&] { session.output().line(link.shortUrl); });
    return {};
}

} // namespace

void addCreate(const Syntax& parent) {
    auto [syntax, options] =
        parent.command("create", "Make a short link, or one for each line of input", create);
    syntax.optionalArgument("URL", options.url,
                            "Where it leads. Without one, or with -, reads standard input");
    syntax.option("-a,--alias", "CODE", options.alias, "Choose the code");
    syntax.filledOption("--domain", "HOST", options.domain, "Make it on this short domain");
    options.link.declare(syntax);
    syntax.flag("--reuse", options.reuse, "Give your existing link to that URL, if there is one");
}

} // namespace waypost::ctl
