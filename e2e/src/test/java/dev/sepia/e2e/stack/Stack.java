package dev.sepia.e2e.stack;

import com.google.common.base.Suppliers;
import dev.sepia.activities.fixtures.TestCertificateAuthority;
import io.temporal.client.WorkflowClient;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Base64;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A running installation of Sepia, as its operator can reach it. */
public abstract class Stack {
    private static final Supplier<TestCertificateAuthority> AUTHORITY =
            Suppliers.memoize(() -> TestCertificateAuthority.create(Scratch.folder("authority")));
    private static final Pattern PAYLOAD = Pattern.compile("(\"data\": ?\")([^\"]*)");

    /** Every stack trusts it. Its server certificate is for localhost and 127.0.0.1. */
    public static TestCertificateAuthority authority() {
        return AUTHORITY.get();
    }

    public abstract Api operator();

    public abstract WorkflowClient temporal();

    /** A new connection to the ledger, which the caller closes. */
    public abstract Connection database() throws SQLException;

    /** A new Workspace that the operator owns. */
    public Team newTeam() {
        return Team.create(operator());
    }

    /** A workflow's history with its payloads decoded, so that it can be searched. A change's id is its plan Run's. */
    public String history(String workflowId) {
        return PAYLOAD.matcher(temporal().fetchHistory(workflowId).toJson(true))
                .replaceAll(payload -> Matcher.quoteReplacement(payload.group(1)
                        + new String(
                                Base64.getDecoder().decode(payload.group(2).replace("\\u003d", "=")),
                                StandardCharsets.UTF_8)));
    }
}
