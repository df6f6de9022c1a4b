package dev.sepia.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.core.blueprint.InterfaceBlueprint;
import dev.sepia.core.inspection.Choices;
import dev.sepia.core.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ChangeTest extends CommandTest {
    private static final String URL = "https://git.example.test/team/notes.git";
    private static final String INSTALL = "POST /workspaces/ws_1/install-plans";
    private static final String APPROVE = "POST /runs/p/approve";
    private static final String PLAN =
            "{'run':{'id':'p','type':'plan','capsuleName':'notes','status':'waiting_approval',"
                    + "'ref':'main','commit':'0123456789abcdef','planDigest':'sha256:1','summary':{'add':1,'change':1,'destroy':1,'imports':1}}}";
    private static final String APPLY =
            "{'run':{'id':'a','type':'apply','workspaceId':'ws_1','capsuleId':'c','capsuleName':'notes',%s}}";

    @BeforeEach
    void scriptAPlan() {
        server.on(INSTALL, "{'installPlan':{'planRunId':'p'}}");
        server.on("GET /runs/p", PLAN);
        server.on("GET /runs/p/stream", event("run", PLAN));
        server.on("GET /runs/p/diff", """
                {'resources':[
                  {'address':'x.a','actions':['delete','create'],'attributes':[
                    {'path':'id','before':'1','unknown':true},{'path':'size','before':1,'after':2,'forcesReplacement':true}]},
                  {'address':'x.b','importing':true,'previousAddress':'x.old','actions':['update'],'attributes':[
                    {'path':'key','sensitive':true},{'path':'tags.a','before':'gone'},
                    {'path':'text','before':'a\\nb\\nc','after':'a\\nB\\nc'}]}],
                 'outputs':[{'name':'url','actions':['create'],'attributes':[{'path':'','after':'u'}]}]}""");
        server.on(APPROVE, PLAN.replace("waiting_approval", "succeeded"));
        server.on("POST /runs/p/apply", APPLY.formatted("'status':'queued','inProgress':true"));
        server.on("GET /capsules/c/outputs", "{}");
        server.on("GET /interfaces?workspaceId=ws_1&ownerKind=Capsule&ownerId=c", "{'interfaces':[]}");
    }

    @Test
    void withNobodyToAskThePlanIsShownAndLeftWaiting() {
        var result = server.sepia("install", URL);

        assertThat(result.out()).isEqualTo("""

                Plan for notes at main 0123456789

                  -/+ x.a will be destroyed and created again
                      ~ id = "1" -> (known after apply)
                      ~ size = 1 -> 2  # forces replacement

                  ~ x.b will be imported and moved from x.old and updated
                      ~ key = (sensitive)
                      - tags.a = "gone"
                      ~ text =
                            (1 line unchanged)
                          - b
                          + B
                            (1 line unchanged)

                  Outputs
                      + url = "u"

                1 to import, 1 to add, 1 to change, 1 to destroy.
                """);
        assertThat(result.err()).contains("sepia approve p");
        assertThat(result.exit()).isEqualTo(3);
        assertThat(server.bodiesOf(APPROVE)).isEmpty();
    }

    /** The client cannot load the server's classes, so each builds these blueprints by itself. */
    @ParameterizedTest
    @ValueSource(strings = {"none", "oauth2"})
    void theOptionsOfferWhatTheConsoleOffers(String delivery) {
        server.sepia("install", URL, "--name", "1st", "--mcp", "a", "--delivery", delivery, "--launcher", "b");

        JsonNode sent = server.bodiesOf(INSTALL).getFirst().at("/installConfig/interfaceBlueprints");
        assertThat(Json.MAPPER.treeToValue(sent, InterfaceBlueprint[].class))
                .containsExactlyElementsOf(new Choices("a", delivery, "b", null, null).blueprints("1st"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\n", "no\n", "yes please\n"})
    void anythingButYesAppliesNothing(String answer) {
        assertThat(server.answering(answer, "install", URL).exit()).isEqualTo(3);
        assertThat(server.bodiesOf(APPROVE)).isEmpty();
    }

    @Test
    void yesApprovesThePlanThatWasShownAndFollowsTheApplyThroughARestart() {
        String first = event("log", "{'lines':[{'message':'first line'}]}");
        server.on("GET /runs/a/stream", event("run", APPLY.formatted("'status':'running','inProgress':true")) + first);
        server.on("GET /runs/a/stream", 503, "{}");
        server.on(
                "GET /runs/a/stream",
                first
                        + event("log", "{'lines':[{'message':'second line'}]}")
                        + event("run", APPLY.formatted("'status':'succeeded'")));

        var result = server.answering("Y\r\n", "install", URL, "--json");

        assertThat(server.bodiesOf(APPROVE)).containsExactly(json("{'planDigest':'sha256:1'}"));
        assertThat(result.err()).containsOnlyOnce("first line").containsOnlyOnce("second line");
        assertThat(json(result.out()).at("/run/status").stringValue()).isEqualTo("succeeded");
        assertThat(result.exit()).isZero();
    }

    @Test
    void aStepThatFailsAfterTheApplyFailsTheCommand() {
        server.on(
                "GET /runs/a/stream",
                event(
                        "run",
                        APPLY.formatted(
                                "'status':'succeeded','steps':[{'name':'record_outputs','status':'failed','error':{'message':'No Output url.'}}]")));

        var result = server.sepia("install", URL, "--yes");

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.err()).contains("No Output url.", "sepia retry a");
    }

    @ParameterizedTest
    @CsvSource({
        "missing_variable, the same variables",
        "invalid_manifest, the same commit",
        "state_elsewhere, sepia state import notes FILE",
        "lease_lost, sepia resolve a"
    })
    void aFailureThatNoRetryMendsNamesWhatDoes(String code, String advice) {
        String failed = "'status':'failed','errorCode':'" + code + "','steps':[{'status':'failed'}]";
        server.on("GET /runs/a/stream", event("run", APPLY.formatted(failed)));

        assertThat(server.sepia("install", URL, "--yes").err()).contains(advice).doesNotContain("sepia retry");
    }

    @Test
    void aPlanWithoutImportsMentionsNone() {
        String plan = PLAN.replace("'imports':1", "'imports':0").replace("'id':'p'", "'id':'q'");
        server.on("POST /runs/run_1/retry", plan);
        server.on("GET /runs/q", plan);
        server.on("GET /runs/q/stream", event("run", plan));
        server.on("GET /runs/q/diff", "{'resources':[{'address':'x.a','actions':['create']}]}");

        assertThat(server.sepia("retry", "run_1").out()).contains("1 to add").doesNotContain("to import");
    }

    @Test
    void aFailedImportIsCorrectedWithRecover() {
        String failed = "'status':'failed','errorCode':'import_failed','steps':[{'status':'failed'}],"
                + "'recovery':{'unrecorded':[{'address':'x.a','id':'1'}]}";
        server.on("GET /runs/a/stream", event("run", APPLY.formatted(failed).replace("'apply'", "'plan'")));

        assertThat(server.sepia("install", URL, "--yes").err())
                .contains("x.a (id 1)", "`sepia recover notes` with --import")
                .doesNotContain("sepia retry");
    }

    @Test
    void recoveryIsOfferedOnlyOnceALostWorkerIsGivenUp() {
        String lost = APPLY.formatted(
                "'status':'failed','errorCode':'lease_lost','steps':[{'status':'failed'}],'recovery':{'unrecorded':[{'address':'x.a','id':'1'}]}");
        server.on("GET /runs/a/stream", event("run", lost));
        server.on("POST /runs/run_1/resolve", lost.replace("lease_lost", "lease_resolved"));

        assertThat(server.sepia("install", URL, "--yes").err())
                .contains("x.a", "sepia resolve a")
                .doesNotContain("sepia recover");
        assertThat(server.sepia("resolve", "run_1", "--yes").out()).contains("notes is free again.", "sepia recover a");
    }

    @Test
    void nothingIsDeclaredUnlessAskedFor() {
        server.sepia("install", URL);
        server.sepia("install", URL, "--mcp", "endpoint_url");

        assertThat(server.bodiesOf(INSTALL).getFirst().has("installConfig")).isFalse();
        JsonNode blueprint = server.bodiesOf(INSTALL).getLast().at("/installConfig/interfaceBlueprints/0");
        assertThat(blueprint.at("/spec/inputs/endpoint"))
                .isEqualTo(json("{'source':'capsule_output','outputName':'endpoint_url'}"));
    }

    @Test
    void variableFilesWorkAsWindowsSavesThem() throws IOException {
        Path jsonFile = Files.writeString(
                directory.resolve("A.TFVARS.JSON"), "\uFEFF{\r\n\"big\": 12345678901234567890.5,\r\n\"a\": 1}\r\n");
        Path hclFile = Files.writeString(directory.resolve("a.tfvars"), "\uFEFFa = 1\r\n");

        server.sepia("install", URL, "--var-file", jsonFile.toString(), "--var", "a=@b=c");
        server.sepia("install", URL, "--var-file", hclFile.toString());

        assertThat(server.bodiesOf(INSTALL).getFirst().path("variables"))
                .isEqualTo(json("{'big':12345678901234567890.5,'a':'@b=c'}"));
        assertThat(server.bodiesOf(INSTALL).getLast().path("variableFile").stringValue())
                .isEqualTo("a = 1\r\n");
    }

    @Test
    void aBrokenVariableFileIsPlacedButNotQuoted() throws IOException {
        Path file = Files.writeString(directory.resolve("a.json"), "{\n\"password\": hunter2}");

        var result = server.sepia("install", URL, "--var-file", file.toString());

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains("a.json", "line 2").doesNotContain("hunter2");
        assertThat(server.requests).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "https://git.example.test/team/Notes.git/, notes",
        "git@git.example.test:notes.git, notes",
        "https://git.example.test/team/notes/tree/main/deploy, notes",
        "https://git.example.test/group/team/notes/-/tree/v1/deploy?ref_type=tags, notes",
        "git::https://git.example.test/team/notes.git//deploy?ref=v1, notes",
        "file:///srv/team%20notes/, team-notes"
    })
    void theCapsuleIsNamedAfterTheRepository(String url, String name) {
        server.sepia("install", url);

        assertThat(server.bodiesOf(INSTALL).getFirst().at("/capsule/name").stringValue())
                .isEqualTo(name);
    }

    private static String event(String name, String data) {
        return "event:" + name + "\ndata:" + data + "\n\n";
    }
}
