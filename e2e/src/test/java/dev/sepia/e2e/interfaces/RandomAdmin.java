package dev.sepia.e2e.interfaces;

import static dev.sepia.e2e.interfaces.AccessModel.INVOKE;
import static dev.sepia.e2e.interfaces.AccessModel.ROLES;

import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.core.json.Json;
import dev.sepia.e2e.interfaces.AccessModel.Capsule;
import dev.sepia.e2e.interfaces.AccessModel.Grant;
import dev.sepia.e2e.interfaces.AccessModel.Server;
import dev.sepia.e2e.interfaces.AccessModel.Spec;
import dev.sepia.e2e.interfaces.AccessModel.User;
import dev.sepia.e2e.ownership.Protected;
import dev.sepia.e2e.stack.CountingMcpServer;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Team;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Does random things to a Workspace over REST, and the same to an {@link AccessModel}. It keeps one Capsule, an Interface
 * from that Capsule's blueprint, and one of the Workspace's own.
 */
final class RandomAdmin {
    private static final List<String> VERSIONS = List.of("2025-11-25", "2026-07-28");
    private static final String POLICY = "seniority";
    private static final String MODULE = """
            variable "owned" { type = string }
            variable "fed" { type = string }
            variable "command" { default = "true" }
            resource "terraform_data" "step" {
              triggers_replace = var.command
              provisioner "local-exec" { command = var.command }
            }
            output "owned" { value = var.owned == "" ? null : var.owned }
            output "fed" { value = var.fed == "" ? null : var.fed }
            """;

    private final Team team;
    private final Declaring declaring;
    private final AccessModel model;
    private final List<User> users;
    private final List<CountingMcpServer> hosts;
    private final Random random;
    private final TestRepository repository = Modules.of(MODULE);

    private int names;
    private Capsule capsule;
    private Server owned;
    private Server fed;

    RandomAdmin(Team team, AccessModel model, List<User> users, List<CountingMcpServer> hosts, long seed) {
        this.team = team;
        this.declaring = new Declaring(team);
        this.model = model;
        this.users = users;
        this.hosts = hosts;
        this.random = new Random(seed);
        install();
        declare();
    }

    /** One that is retired stays here until its successor comes. */
    List<Server> servers() {
        return List.of(owned, fed);
    }

    /** Returns what it did. Whatever shuts everyone out is soon mended, so that most turns have access to decide. */
    String act() {
        int roll = random.nextInt(100);
        Server server = pick(servers());
        if (capsule.destroyed && roll < 60) {
            return install();
        }
        if (!capsule.destroyed && (roll < 8 || (capsule.failed && roll < 60))) {
            return apply();
        }
        if (server.isGone()) {
            return server.owner == null ? declare() : capsule.destroyed ? install() : destroy();
        }
        if (server.isEditable() && (roll < 26 || (server.endpoint().isEmpty() && roll < 70))) {
            return edit(server);
        }
        if (roll < 72) {
            return grantOrRevoke(server);
        }
        if (roll < 92) {
            return roll < 84 ? changeMember() : changePolicy();
        }
        if (roll < 95 || capsule.destroyed) {
            return retire(server);
        }
        return roll < 98 ? failAnApply() : destroy();
    }

    private String install() {
        String name = "owned" + ++names;
        Map<String, String> outputs = Map.of("owned", url("owned"), "fed", url("fed"));
        ObjectNode spec = json(new Spec(VERSIONS.getFirst(), new Capsule(null), "owned", true, false));
        ObjectNode config = Declaring.toolsBlueprint(spec, "member", "oauth2");
        config.withObject("/interfaceBlueprints/0").put("name", name);
        RunJson plan = team.planInstall(name, repository.url(), Map.of("variables", outputs, "installConfig", config));
        capsule = new Capsule(plan.capsuleId());
        String proof = team.capsule(capsule.id).get("ownershipProof").asString();
        hosts.forEach(host -> host.prove(proof + "\n" + Protected.proofOf(team)));
        team.apply(plan).isComplete();

        capsule.outputs.putAll(outputs);
        String path = Declaring.path(declaring.named(name));
        owned = new Server(name, path, capsule, new Spec(VERSIONS.getFirst(), capsule, "owned", true, false));
        JsonNode proposed = team.api().list(path + "/bindings", "bindings").getFirst();
        note(owned, "member", proposed, INVOKE, "oauth2");
        return "install " + name;
    }

    private String apply() {
        Map<String, String> outputs = Map.of("owned", anyValue("owned"), "fed", anyValue("fed"));
        var variables = new HashMap<>(outputs);
        variables.put("command", "true");
        team.update(capsule.id, Map.of("variables", variables));
        capsule.outputs.putAll(outputs);
        capsule.failed = false;
        return "apply " + outputs;
    }

    private String failAnApply() {
        team.apply(team.plan(capsule.id, Map.of("variables", Map.of("command", "false"))))
                .is("failed");
        capsule.failed = true;
        return "fail an apply";
    }

    private String destroy() {
        team.destroy(capsule.id);
        capsule.destroyed = true;
        return "destroy";
    }

    private String declare() {
        String name = "fed" + ++names;
        var spec = new Spec(VERSIONS.getFirst(), capsule, "fed", true, false);
        fed = new Server(name, declaring.create(name, json(spec)), null, spec);
        return "declare " + name + ", and " + grantOrRevoke(fed);
    }

    private String edit(Server server) {
        String output = server.owner == null ? "fed" : "owned";
        boolean literal = random.nextInt(3) == 0;
        var spec = new Spec(
                random.nextInt(5) == 0 ? pick(VERSIONS) : server.spec.version(),
                literal ? null : capsule,
                literal ? url(output) : output,
                random.nextInt(4) > 0,
                random.nextInt(3) == 0);
        declaring.edit(server.path, json(spec));
        server.spec = spec;
        return "edit " + server.name + " to " + json(spec);
    }

    private String retire(Server server) {
        team.api()
                .withHeader("If-Match", team.api().get(server.path).header("ETag"))
                .delete(server.path)
                .ok();
        server.retired = true;
        return "retire " + server.name;
    }

    private String grantOrRevoke(Server server) {
        String subject = pick(
                Stream.concat(users.stream().map(User::subject), ROLES.stream()).toList());
        Grant standing = server.grants.remove(subject);
        if (standing != null) {
            team.api().delete(standing.path()).ok();
            return "revoke " + server.name + " from " + subject;
        }
        String permission = random.nextInt(4) == 0 ? "mcp.read" : INVOKE;
        String delivery = pick(List.of("none", "oauth2"));
        String kind = ROLES.contains(subject) ? "Role" : "Principal";
        note(
                server,
                subject,
                declaring
                        .grant(server.path, kind, subject, permission, delivery)
                        .ok(),
                permission,
                delivery);
        return "grant %s on %s to %s by %s".formatted(permission, server.name, subject, delivery);
    }

    /** The person for whom an app acts stays, because leaving would end the app's sign-in for good. */
    private String changeMember() {
        String person = pick(users).person();
        String members = team.path() + "/members";
        boolean mayLeave =
                users.stream().noneMatch(user -> user.isApp() && user.person().equals(person));
        String role = pick(ROLES);
        if (!model.roles.containsKey(person)) {
            team.api().post(members, Map.of("subject", person, "role", role)).ok();
        } else if (mayLeave && random.nextBoolean()) {
            team.api().delete(members + "/" + person).ok();
            model.roles.remove(person);
            return "remove " + person;
        } else {
            team.api().patch(members + "/" + person, Map.of("role", role)).ok();
        }
        model.roles.put(person, role);
        return "make " + person + " " + role;
    }

    private String changePolicy() {
        String path = team.path() + "/interface-policies/" + POLICY;
        if (model.policyAdmits != null && random.nextInt(4) == 0) {
            team.api().delete(path).ok();
            model.policyAdmits = null;
            return "delete the policy";
        }
        model.policyAdmits = pick(ROLES);
        String expression =
                "principal.role in " + Json.MAPPER.writeValueAsString(AccessModel.rolesFrom(model.policyAdmits));
        team.api().put(path, Map.of("expression", expression)).ok();
        return "set the policy to " + expression;
    }

    private static void note(Server server, String subject, JsonNode binding, String permission, String delivery) {
        String path = server.path + "/bindings/" + binding.at("/metadata/id").asString();
        server.grants.put(subject, new Grant(path, permission, delivery, server.spec.version()));
    }

    private static ObjectNode json(Spec spec) {
        ObjectNode json = Declaring.toolsSpec(spec.source() == null ? null : spec.source().id, spec.version());
        if (spec.source() == null) {
            json.withObject("/inputs")
                    .putObject("endpoint")
                    .put("source", "literal")
                    .put("value", spec.endpoint());
        } else {
            json.withObject("/inputs/endpoint").put("outputName", spec.endpoint());
        }
        if (spec.audience()) {
            json.withObject("/access").put("resourceUriInput", "endpoint");
        }
        if (spec.guarded()) {
            json.withObject("/access").put("policyRef", POLICY);
        }
        return json;
    }

    /** Now and then no Output at all, or one that is no endpoint. */
    private String anyValue(String output) {
        return random.nextInt(5) == 0 ? pick(List.of("", "ftp://files.example.test/")) : url(output);
    }

    private String url(String output) {
        return pick(hosts).endpoint() + "/" + output;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
