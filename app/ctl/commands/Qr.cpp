#include "app/ctl/CodeArgument.h"
#include "app/ctl/NewFile.h"
#include "app/ctl/commands/Commands.h"

#include <QFileInfo>

#include <unistd.h>

namespace waypost::ctl {
namespace {

struct QrOptions {
    QString code;
    QString path;
    std::optional<QString> format;
    std::optional<int> size;
    bool force = false;
};

Result<void> save(const QByteArray& image, const QrOptions& options) {
    NewFile file(options.path, options.force);
    WAYPOST_CHECK(file.open());
    file.letOthersRead();
    WAYPOST_CHECK(file.write(image));
    return file.commit();
}

Result<void> qr(Session& session, const QrOptions& options) {
    Output& output = session.output();
    const bool toFile = options.path != "-";
    if (!toFile && (output.wantsJson() || isatty(STDOUT_FILENO) != 0))
        return wrongUsage("An image can't be printed as JSON, or on a terminal. Give a file.");
    const auto format = fromName<api::QrFormat>(
        options.format.value_or(toFile ? QFileInfo(options.path).suffix().toLower() : QString("svg")));
    if (!format) return wrongUsage("End the file's name in .svg or .png, or give --format.");

    WAYPOST_TRY(const QString code, codeIn(session, options.code));
    WAYPOST_TRY(const auto image,
                session.call<QByteArray>(&Client::qrCode, code, *format, options.size.value_or(512)));
    if (!toFile) {
        output.writeBytes(image);
        return {};
    }
    WAYPOST_CHECK(save(image, options));
    if (output.wantsJson())
        output.write(
            api::serialise({{"file", options.path}, {"format", nameOf(*format)}, {"bytes", image.size()}}) +
            '\n');
    else
        output.line("Saved the QR code of " + code + " as " + options.path);
    return {};
}

} // namespace

void addQr(const Syntax& parent) {
    auto [syntax, options] = parent.command("qr", "Save a link's QR code", qr);
    syntax.argument("CODE", options.code, codeHelp);
    syntax.argument("FILE", options.path, "A name that ends in .svg or .png, or - for standard output");
    syntax.choice("--format", namesOf(api::QrFormat{}), options.format, "By default as the file's name ends");
    syntax.number("--size", 32, 4096, options.size, "The least width, in pixels [512]");
    syntax.flag("-f,--force", options.force, forceHelp);
}

} // namespace waypost::ctl
