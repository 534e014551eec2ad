#include "tests/support/Certificate.h"

#include "tests/support/Fixtures.h"

namespace waypost::test {

void issueCertificate(const QString& stem, const QStringList& options) {
    const ToolRun run =
        runTool("openssl", QStringList{"req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
                                       "-noenc", "-subj", "/CN=" + stem.section(u'/', -1), "-keyout",
                                       stem + ".key", "-out", stem + ".pem"} +
                               options);
    if (run.exitCode != 0) qFatal("openssl failed: %s", run.output.constData());
}

} // namespace waypost::test
