#include "app/ctl/BatchCreate.h"
#include "app/ctl/LinkOptions.h"
#include "app/ctl/commands/Commands.h"
#include "server/domain/Destination.h"

#include <QFile>
#include <QFileInfo>

#include <unistd.h>

namespace waypost::ctl {
namespace {

struct CreateOptions {
    QString url;
    std::optional<QString> alias;
    LinkOptions link;
    bool reuse = false;
};

Result<void> createFromInput(Session& session, const api::CreateLink& model) {
    if (model.customAlias) return wrongUsage("An alias names one link, so --alias needs a URL beside it.");
    QFile input;
    const QByteArray file = input.open(stdin, QIODevice::ReadOnly) ? input.readAll() : QByteArray();
    if (input.error() != QFile::NoError)
        return fail(ErrorKind::Invalid, "unreadable_input",
                    "Can't read standard input: " + input.errorString() + u'.');
    WAYPOST_TRY(std::vector<ListedUrl> urls, readUrlList(file));
    if (urls.empty()) return wrongUsage("No URL was given, as an argument or on standard input.");
    return createEach(session, std::move(urls), model);
}

Result<void> create(Session& session, const CreateOptions& options) {
    api::CreateLink request{.customAlias = options.alias,
                            .expiryDate = options.link.expiry,
                            .title = options.link.title,
                            .redirectStatus = options.link.redirectStatus,
                            .strict = options.link.strict,
                            .reuse = options.reuse};
    // Null is no argument. An empty one, from an unset variable say, must not swallow a script's input.
    if (options.url == "-" || (options.url.isNull() && isatty(STDIN_FILENO) == 0))
        return createFromInput(session, request);
    if (options.url.isEmpty()) return wrongUsage("Give a URL, or a list of them on standard input.");

    request.longUrl = withDefaultScheme(options.url);
    // Or else "create urls.txt" would make a link to https://urls.txt.
    if (request.longUrl != options.url && QFileInfo(options.url).isFile())
        return wrongUsage(QString("\"%1\" is a file. To shorten its lines, run \"waypostctl create < %1\". "
                                  "If it is a URL, start it with https://.")
                              .arg(options.url));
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
    options.link.declare(syntax);
    syntax.flag("--reuse", options.reuse, "Give your existing link to that URL, if there is one");
}

} // namespace waypost::ctl
