package dev.sepia.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever a module, a tool's server or a member wrote reaches the terminal as text. */
class HostileTextTest extends CommandTest {
    /** Clears the screen, writes the clipboard, moves the cursor, rubs out and turns the line around. */
    private static final String HOSTILE = "\\u001b[2J\\u001b]52;c;eA==\\u0007\\u009b1A\\b\\u202e\\rX";

    @BeforeEach
    void everythingIsHostile() {
        String run =
                "{'id':'run_1','capsuleName':'#','ref':'#','type':'plan','status':'waiting_approval','summary':{},'createdBy':'a'}";
        String review = "{'id':'r','server':'#','tool':'#','changes':[{'path':'#','before':'#','after':{'#':'#'}}]}";
        String confirmation = "{'id':'c','tool':'#','principalId':'a','arguments':{'#':'#'}}";
        on("GET /me", "{'principal':{'id':'a','name':'#'}}");
        on("GET /workspaces/ws_1", "{'workspace':{'displayName':'#','policy':{'rules':[{'name':'#'}]}}}");
        on("GET /workspaces/ws_1/members", "{'members':[{'subject':'a','name':'#'}]}");
        on("GET /workspaces/ws_1/activity", "{'auditEvents':[{'actorId':'a','details':{'reason':'#'}}]}");
        on("GET /workspaces/ws_1/runs", "{'runs':[" + run + "]}");
        on("GET /workspaces/ws_1/runs?status=waiting_approval", "{'runs':[" + run + "]}");
        on("GET /runs/run_1", "{'run':" + run + "}");
        on("GET /runs/run_1/logs", "{'lines':[{'message':'#'}]}");
        on("GET /runs/run_1/diff", """
                {'resources':[{'address':'#','actions':['update'],'attributes':[
                  {'path':'#','before':'#','after':'#\\n#'},{'path':'a','after':{'#':['#']}}]}]}""");
        on("GET /runs/run_2", "{'run':{'createdAt':'#'}}");
        on("GET /workspaces/ws_1/capsules?name=notes", "{'capsules':[{'id':'c','name':'notes'}]}");
        on("GET /capsules/c/outputs", "{'output':{'workspaceOutputs':{'url':'#','#':1}}}");
        on("GET /workspaces/ws_1/tool-reviews?status=held", "{'toolReviews':[" + review + "]}");
        on("GET /tool-reviews/r", "{'toolReview':" + review + "}");
        on("GET /workspaces/ws_1/confirmations?status=pending", "{'confirmations':[" + confirmation + "]}");
        on("GET /confirmations/c", "{'confirmation':" + confirmation + "}");
        on(
                "POST /mcp/workspaces/ws_1",
                "{'result':{'tools':[{'name':'#','description':'#'}],'content':[{'text':'#'}]}}");
        server.on("GET /runs/run_3", 409, "{'error':{'message':'" + HOSTILE + "'}}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "status",
                "audit",
                "audit --json",
                "policy",
                "api /me",
                "members list",
                "runs list",
                "runs show run_1",
                "runs show run_1 --json",
                "runs logs run_1",
                "runs show run_2",
                "runs show run_3",
                "outputs notes",
                "outputs notes url",
                "tools list",
                "tools call t",
                "tools show r",
                "confirmations list",
                "confirmations show c"
            })
    void escapeSequencesAreShownAndNotObeyed(String command) {
        var result = server.answering("", command.split(" "));

        assertThat(result.out() + result.err())
                .containsIgnoringCase("\\u001b[2J")
                .doesNotContainPattern("[\\p{Cc}\\p{Cf}&&[^\\n\\t]]");
    }

    private void on(String line, String body) {
        server.on(line, body.replace("#", HOSTILE));
    }
}
