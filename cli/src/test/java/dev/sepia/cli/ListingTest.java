package dev.sepia.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListingTest extends CommandTest {
    private static final String GATEWAY = "POST /mcp/workspaces/ws_1";

    @Test
    void everyPageIsReadAndNoMoreThanTheLimitNeeds() {
        server.on("GET /workspaces/ws_1/runs", "{'runs':[{'id':'run_3'}],'nextCursor':'a&b'}");
        server.on("GET /workspaces/ws_1/runs?cursor=a%26b", "{'runs':[],'nextCursor':'c'}");
        server.on("GET /workspaces/ws_1/runs?cursor=c", "{'runs':[{'id':'run_1'}]}");

        assertThat(json(server.sepia("runs", "list", "--json").out()))
                .isEqualTo(json("{'runs':[{'id':'run_3'},{'id':'run_1'}]}"));
        server.requests.clear();
        assertThat(server.sepia("runs", "list", "--limit", "1").out())
                .contains("run_3")
                .doesNotContain("run_1");
        assertThat(server.requests).hasSize(1);
    }

    @Test
    void controlCharactersAreShownAndJsonKeepsThem() {
        String name = "a\\u001b[2J\\u009b\\u202e\\r\\nb";
        server.on("GET /workspaces/ws_1/runs", "{'runs':[{'capsuleName':'" + name + "'}]}");

        assertThat(server.sepia("runs", "list").out())
                .hasLineCount(1)
                .contains("a\\u001b[2J\\u009b\\u202e\\u000d\\u000ab");
        String document = server.sepia("runs", "list", "--json").out();
        assertThat(document).matches("[ -~\\n]*");
        assertThat(json(document).at("/runs/0/capsuleName")).isEqualTo(json("'" + name + "'"));
    }

    @Test
    void toolsComeFromEveryPageAndAMissingServerIsNamed() {
        server.on(GATEWAY, "{'result':{'tools':[{'name':'a__one'}],'nextCursor':'2'}}");
        server.on(
                GATEWAY,
                "{'result':{'tools':[{'name':'a__two'}],'_meta':{'dev.sepia/unavailable':[{'server':'b','reason':'timed out'}]}}}");

        var result = server.sepia("tools", "list");

        assertThat(result.out()).contains("a__one", "a__two");
        assertThat(result.err()).contains("b is unavailable: timed out");
    }

    @Test
    void toolArgumentsTakeTheTypesThatTheToolDeclares() {
        server.on(GATEWAY, """
                {'result':{'tools':[{'name':'t','inputSchema':{'properties':{
                  'code':{'type':'string'},'limit':{'anyOf':[{'type':'integer'},{'type':'null'}]},'tags':{'type':['array']}}}}]}}""");
        server.on(GATEWAY, "{'result':{'content':[{'type':'text','text':'No such code.'}],'isError':true}}");

        var result = server.sepia("tools", "call", "t", "code=007", "limit=5", "tags=[1]", "other=a=b");

        assertThat(server.bodiesOf(GATEWAY).getLast().at("/params/arguments"))
                .isEqualTo(json("{'code':'007','limit':5,'tags':[1],'other':'a=b'}"));
        assertThat(result.out()).isEqualTo("No such code.\n");
        assertThat(result.exit()).isEqualTo(1);
    }

    @Test
    void aCallWhoseOutcomeIsUnknownIsNotRepeated() {
        server.on(GATEWAY, 0, "");

        assertThat(server.sepia("tools", "call", "t").exit()).isEqualTo(5);
        assertThat(server.requests).hasSize(1);
    }

    @Test
    void aScriptGetsWholeCellsBetweenTabsAndAPersonATable() {
        String description = "a\\tb" + "c".repeat(80);
        server.on(
                GATEWAY, "{'result':{'tools':[{'name':'one','description':'" + description + "'},{'name':'second'}]}}");

        assertThat(server.sepia("tools", "list").out())
                .isEqualTo("one\t\ta\\u0009b" + "c".repeat(80) + "\nsecond\t\t\n");
        assertThat(server.answering("", "tools", "list").out())
                .containsPattern("^NAME    ARGUMENTS  DESCRIPTION\none {16}a\tbc+…\nsecond\n$");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-w dev --json runs list",
                "--json --workspace=dev runs list",
                "runs -w dev --json list",
                "runs list -wdev --json"
            })
    void theOptionsOfEveryClientMayPrecedeTheCommand(String typed) {
        server.on("GET /workspaces", "{'workspaces':[{'id':'ws_2','handle':'dev'}]}");
        server.on("GET /workspaces/ws_2/runs", "{'runs':[{'id':'run_2'}]}");

        assertThat(json(server.sepia(typed.split(" ")).out())).isEqualTo(json("{'runs':[{'id':'run_2'}]}"));
    }

    @Test
    void aWorkspaceIsNotTakenForACommand() {
        assertThat(server.sepia("-w", "dev").err()).contains("See `sepia --help`");
    }

    @Test
    void aMistypedCommandGetsASuggestion() {
        var result = server.sepia("instal");

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains("Did you mean install?");
    }

    @Test
    void aTerminalGetsAScreenfulOfHistoryAndAScriptAllOfIt() {
        server.on(
                "GET /workspaces/ws_1/activity",
                "{'auditEvents':[" + "{'action':'a'},".repeat(6_000) + "{'action':'first'}]}");

        var watched = server.answering("", "audit");

        assertThat(watched.out()).hasLineCount(31);
        assertThat(watched.err()).contains("newest 30");
        assertThat(server.sepia("audit").out()).hasLineCount(6_001).contains("first");
        assertThat(json(server.answering("", "audit", "--json").out()).get("auditEvents"))
                .hasSize(6_001);
    }
}
