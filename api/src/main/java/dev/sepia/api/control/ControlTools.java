package dev.sepia.api.control;

import dev.sepia.api.capsule.CapsuleController;
import dev.sepia.api.capsule.InstallBody;
import dev.sepia.api.run.InstallPlanController;
import dev.sepia.api.run.RunReplies;
import dev.sepia.api.web.UnreadableBodies;
import dev.sepia.api.web.Wait;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.apply.Applies;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.credential.BoundInstalls;
import dev.sepia.core.idempotency.Idempotency;
import dev.sepia.core.installconfig.SettingsPatch;
import dev.sepia.core.installconfig.VariablesPatch;
import dev.sepia.core.plan.PlanRequests;
import dev.sepia.core.plan.Reviews;
import dev.sepia.core.run.Run;
import dev.sepia.core.run.RunId;
import dev.sepia.core.source.GitRef;
import dev.sepia.core.storage.PageRequest;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Each tool of {@code tools.json}, answered as its REST route answers. The SDK has checked the arguments against the schema. */
@Component
class ControlTools {
    /** Long enough for most plans, and shorter than clients wait for a tool. */
    private static final Wait A_WHILE = Wait.ofSeconds(25);

    private final CapsuleController capsules;
    private final InstallPlanController installPlans;
    private final RunReplies runs;
    private final BoundInstalls installs;
    private final PlanRequests requests;
    private final Reviews reviews;
    private final Applies applies;
    private final Idempotency idempotency;
    private final JsonMapper bodies;

    ControlTools(
            CapsuleController capsules,
            InstallPlanController installPlans,
            RunReplies runs,
            BoundInstalls installs,
            PlanRequests requests,
            Reviews reviews,
            Applies applies,
            Idempotency idempotency,
            JsonMapper bodies) {
        this.capsules = capsules;
        this.installPlans = installPlans;
        this.runs = runs;
        this.installs = installs;
        this.requests = requests;
        this.reviews = reviews;
        this.applies = applies;
        this.idempotency = idempotency;
        this.bodies = bodies;
    }

    private record Update(
            CapsuleId capsuleId,
            @Nullable String ref,
            @Nullable Map<String, JsonNode> variables,
            @Nullable String runnerProfileId) {}

    ResponseEntity<?> run(Caller caller, WorkspaceId workspace, String tool, ObjectNode arguments)
            throws InterruptedException {
        var run = new RunId(arguments.path("runId").asString(""));
        var installPlan = new RunId(arguments.path("installPlanId").asString(""));
        return switch (tool) {
            case "takosumi_capsules_list" -> {
                var page = new PageRequest(
                        PageRequest.MAXIMUM_LIMIT, arguments.path("cursor").asString(null));
                yield ResponseEntity.ok(capsules.listCapsules(caller, workspace, null, null, false, page));
            }
            case "takosumi_run_get" ->
                ResponseEntity.ok(runs.of(
                        caller, run, Wait.ofSeconds(arguments.path("wait").asInt(0))));
            case "takosumi_install_plan_get" ->
                ResponseEntity.ok(installPlans.getProgress(caller, "install", installPlan, Wait.NONE));
            case "takosumi_install_plan_reconcile" ->
                ResponseEntity.ok(installPlans.getProgress(caller, "install", installPlan, A_WHILE));
            case "takosumi_install_plan_create" -> install(caller, workspace, arguments);
            case "takosumi_capsule_plan" -> created(caller, update(caller, read(arguments, Update.class)));
            case "takosumi_capsule_destroy_plan" ->
                created(
                        caller,
                        requests.destroy(
                                caller,
                                new CapsuleId(arguments.path("capsuleId").asString())));
            case "takosumi_run_approve" -> {
                reviews.approve(caller, run, null, arguments.path("reason").asString(null));
                yield ResponseEntity.ok(runs.of(caller, run, Wait.NONE));
            }
            case "takosumi_run_apply" -> created(caller, applies.apply(caller, run));
            default -> throw new IllegalStateException("tools.json has a tool that nothing runs: " + tool);
        };
    }

    private ResponseEntity<?> install(Caller caller, WorkspaceId workspace, ObjectNode arguments)
            throws InterruptedException {
        InstallBody body = read(arguments.deepCopy().without("idempotencyKey"), InstallBody.class);
        Idempotency.Outcome outcome = idempotency.once(
                caller.principalId(),
                "control/" + workspace,
                arguments.path("idempotencyKey").asString(),
                body,
                () -> installs.install(caller, workspace, body.toRequest(), body.credentials())
                        .id());
        return ResponseEntity.status(outcome.replayed() ? HttpStatus.OK : HttpStatus.CREATED)
                .body(installPlans.getProgress(caller, "install", new RunId(outcome.createdId()), A_WHILE));
    }

    private Run update(Caller caller, Update update) {
        return requests.update(
                caller,
                update.capsuleId(),
                update.ref() == null ? null : GitRef.parse(update.ref()),
                update.runnerProfileId() == null
                        ? SettingsPatch.NONE
                        : read(
                                bodies.createObjectNode().put("runnerProfile", update.runnerProfileId()),
                                SettingsPatch.class),
                VariablesPatch.of(update.variables(), null));
    }

    private ResponseEntity<?> created(Caller caller, Run run) throws InterruptedException {
        return ResponseEntity.status(HttpStatus.CREATED).body(runs.of(caller, run.id(), A_WHILE));
    }

    /** From text, because the limits of a REST body are the parser's. */
    private <T> T read(JsonNode arguments, Class<T> type) {
        try {
            return bodies.readValue(arguments.toString(), type);
        } catch (JacksonException unreadable) {
            throw UnreadableBodies.explain(unreadable);
        }
    }
}
