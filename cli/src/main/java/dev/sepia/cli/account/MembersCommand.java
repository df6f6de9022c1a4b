package dev.sepia.cli.account;

import dev.sepia.cli.client.Api;
import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "members",
        description = "Manage who belongs to the Workspace.",
        subcommands = {
            MembersCommand.ListMembers.class,
            MembersCommand.Invite.class,
            MembersCommand.Invitations.class,
            MembersCommand.Withdraw.class,
            MembersCommand.Add.class,
            MembersCommand.ChangeRole.class,
            MembersCommand.Remove.class
        },
        footer = {
            "",
            "Examples:",
            "  sepia members invite ada@example.test --role member",
            "  sepia members role ada@example.test admin"
        })
public final class MembersCommand {
    private static final String ROLES = "viewer, member, admin or owner.";
    private static final String WHO = "A member's name, email address or id.";

    @Command(name = "list", description = "List the members.")
    static final class ListMembers extends ClientCommand {
        @Override
        protected Exit run(Session session) {
            show(session, "members", "name", "email", "role", "subject");
            return Exit.OK;
        }
    }

    @Command(name = "invite", description = "Print a one-time link with which someone joins. Hand it to them yourself.")
    static final class Invite extends ClientCommand {
        @Parameters(paramLabel = "EMAIL", description = "Whom the link is for.")
        String email = "";

        @Option(names = "--role", paramLabel = "ROLE", description = ROLES + " Default: viewer.")
        String role = "viewer";

        @Override
        protected Exit run(Session session) {
            JsonNode reply = session.api()
                    .post(path(session, "invitations"), withRole(role).put("email", email));
            session.result(reply, out -> out.line(Json.text(reply, "url")));
            return Exit.OK;
        }
    }

    @Command(name = "invitations", description = "List the open invitations.")
    static final class Invitations extends ClientCommand {
        @Override
        protected Exit run(Session session) {
            show(session, "invitations", "email", "role", "id");
            return Exit.OK;
        }
    }

    @Command(name = "withdraw", description = "Withdraw the open invitations of an address.")
    static final class Withdraw extends ClientCommand {
        @Parameters(paramLabel = "EMAIL", description = "Who was invited.")
        String email = "";

        @Override
        protected Exit run(Session session) {
            ObjectNode reply = Json.object();
            for (String id : invitationsOf(session, email)) {
                reply.withArray("invitations")
                        .add(session.api()
                                .delete(path(session, "invitations/" + id))
                                .path("invitation"));
            }
            session.result(reply, out -> out.line("Withdrawn."));
            return Exit.OK;
        }
    }

    @Command(name = "add", description = "Add someone who has an account already.")
    static final class Add extends ClientCommand {
        @Parameters(paramLabel = "WHO", description = "An email address or a Principal's id.")
        String who = "";

        @Option(names = "--role", paramLabel = "ROLE", description = ROLES + " Default: viewer.")
        String role = "viewer";

        @Override
        protected Exit run(Session session) {
            ObjectNode body = withRole(role).put(who.contains("@") ? "email" : "subject", who.strip());
            return report(session, session.api().post(path(session, "members"), body));
        }
    }

    @Command(name = "role", description = "Change a member's role.")
    static final class ChangeRole extends ClientCommand {
        @Parameters(index = "0", paramLabel = "WHO", description = WHO)
        String who = "";

        @Parameters(index = "1", paramLabel = "ROLE", description = ROLES)
        String role = "";

        @Override
        protected Exit run(Session session) {
            return report(session, session.api().put(memberPath(session, who), withRole(role)));
        }
    }

    @Command(name = "remove", description = "Remove a member, who loses all access at once.")
    static final class Remove extends ClientCommand {
        @Parameters(paramLabel = "WHO", description = WHO)
        String who = "";

        @Override
        protected Exit run(Session session) {
            JsonNode reply = session.api().delete(memberPath(session, who));
            session.result(reply, out -> out.line("Removed ", Json.text(reply.path("member"), "name"), "."));
            return Exit.OK;
        }
    }

    private static void show(Session session, String plural, String... fields) {
        session.list(
                plural,
                session.api().list(path(session, plural), plural).toList(),
                Stream.of(fields).map(field -> field.toUpperCase(Locale.ROOT)).toList(),
                item -> Stream.of(fields).map(field -> Json.text(item, field)).toList());
    }

    private static Exit report(Session session, JsonNode reply) {
        JsonNode member = reply.path("member");
        session.result(
                reply, out -> out.line(Json.text(member, "name"), " has the role ", Json.text(member, "role"), "."));
        return Exit.OK;
    }

    private static String memberPath(Session session, String who) {
        return path(session, "members/" + Api.escape(session.principalId(who)));
    }

    /** The ids of the invitations with this address or id. There is at least one. */
    private static List<String> invitationsOf(Session session, String who) {
        List<String> ids = session.api()
                .list(path(session, "invitations"), "invitations")
                .filter(item -> !who.isBlank()
                        && Stream.of("id", "email")
                                .anyMatch(field -> Json.text(item, field).equalsIgnoreCase(who.strip())))
                .map(item -> Json.text(item, "id"))
                .toList();
        if (ids.isEmpty()) {
            throw Exit.FAILED.because(who + " is not among the Workspace's invitations.");
        }
        return ids;
    }

    private static ObjectNode withRole(String role) {
        return Json.object().put("role", role.strip().toLowerCase(Locale.ROOT));
    }

    private static String path(Session session, String rest) {
        return "/workspaces/" + session.workspace() + "/" + rest;
    }
}
