package dev.sepia.e2e.interfaces;

import static dev.sepia.e2e.interfaces.TestLedger.bean;
import static dev.sepia.e2e.interfaces.TestWorkspace.INVOKE;
import static dev.sepia.e2e.interfaces.TestWorkspace.server;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Role;
import dev.sepia.core.binding.Binding;
import dev.sepia.core.binding.Explanations;
import dev.sepia.core.binding.Subject;
import dev.sepia.core.binding.UsableInterfaces;
import dev.sepia.core.capsule.CapsuleStatus;
import dev.sepia.core.interfaces.AuthorisedInterfaces;
import dev.sepia.core.interfaces.InterfaceFilter;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.storage.PageRequest;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;

/** After each random act, the listing, the single read and the explanation must all agree with a simple model. */
class WhoMayUseAnInterfaceTest {
    private static final List<String> VERSIONS = List.of("2025-11-25", "2026-07-28");

    private final TestWorkspace workspace = new TestWorkspace();
    private final TestCapsule capsule = new TestCapsule(workspace);
    private final List<Caller> people = List.of(workspace.member(Role.VIEWER), workspace.member(Role.ADMIN));
    private final InterfaceId target = workspace
            .declare("tools", server(capsule.id, VERSIONS.getFirst(), "Tools"))
            .id();

    private final Map<Subject, Binding> grants = new HashMap<>();
    private String version = VERSIONS.getFirst();
    private CapsuleStatus status = CapsuleStatus.PENDING;
    private boolean destroying;
    private String url = "";

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void everyViewAgreesWithTheModel(long seed) {
        var random = new Random(seed);
        var outcomes = new HashSet<Boolean>();
        for (int turn = 0; turn < 60; turn++) {
            act(random);
            for (Caller person : people) {
                boolean allowed = isAllowed(person);
                outcomes.add(allowed);
                assertThat(workspace.endpointsOf(person))
                        .as("turn %d", turn)
                        .isEqualTo(allowed ? List.of(url) : List.of());
                assertThat(bean(AuthorisedInterfaces.class).find(person, target, "mcp.server", INVOKE).stream())
                        .isEqualTo(workspace.usableBy(person));
                assertThat(bean(Explanations.class)
                                .explain(person, target, person.principalId(), INVOKE)
                                .allowed())
                        .isEqualTo(allowed);
            }
        }
        assertThat(outcomes).containsExactlyInAnyOrder(true, false);
    }

    @Test
    void aBindingGivesNothingToAStrangerOrForAnotherPermission() {
        capsule.apply("https://app.example.test/mcp");
        Caller stranger = new TestWorkspace().member(Role.OWNER);
        workspace.grant(target, Subject.of(stranger.principalId()));
        workspace.grant(target, new Subject(Subject.Kind.ROLE, "viewer"));
        AuthorisedInterfaces authorised = bean(AuthorisedInterfaces.class);

        assertThat(authorised.find(workspace.owner, target, "mcp.server", INVOKE))
                .isPresent();
        assertThat(authorised.find(stranger, target, "mcp.server", INVOKE)).isEmpty();
        assertThat(authorised.find(workspace.owner, target, "mcp.server", "mcp"))
                .isEmpty();
        assertThat(authorised.find(workspace.owner, target, "interface.ui.surface", INVOKE))
                .isEmpty();
    }

    @Test
    void aPageReadsNoMoreInterfacesThanItReturns() {
        capsule.apply("https://app.example.test/mcp");
        for (int count = 0; count < 300; count++) {
            workspace.grant(
                    workspace
                            .declare("tools" + count, server(capsule.id, version, "Tools"))
                            .id(),
                    Subject.of(workspace.owner.principalId()));
        }
        JdbcClient jdbc = bean(JdbcClient.class);
        jdbc.sql("analyze interface, interface_binding").update();
        var fetched = jdbc.sql(
                        "select idx_tup_fetch + seq_tup_read from pg_stat_xact_user_tables where relname = 'interface'")
                .query(Long.class);

        bean(TransactionTemplate.class).executeWithoutResult(_ -> {
            long before = fetched.single();
            assertThat(bean(UsableInterfaces.class)
                            .list(
                                    workspace.owner,
                                    InterfaceFilter.ofType(workspace.id, "mcp.server"),
                                    INVOKE,
                                    new PageRequest(20, null))
                            .items())
                    .hasSize(20);
            assertThat(fetched.single() - before).isBetween(20L, 40L);
        });
    }

    private boolean isAllowed(Caller person) {
        boolean bound = grants.values().stream().anyMatch(binding -> {
            String subject = binding.terms().subjectRef().id();
            boolean mine = subject.equals(person.principalId().value())
                    || (subject.equals("member") && person.roles().containsValue(Role.ADMIN));
            return mine && binding.interfaceVersion().equals(version);
        });
        return bound && status == CapsuleStatus.ACTIVE && !destroying && url.startsWith("https:");
    }

    private void act(Random random) {
        int choice = random.nextInt(10);
        if (destroying && choice < 5) {
            destroying = false;
            capsule.endAs(status);
        } else if (destroying || choice < 4) {
            toggleGrant(random);
        } else if (choice < 7) {
            url = (random.nextInt(5) == 0 ? "ftp" : "https") + "://app.example.test/" + random.nextInt(2);
            status = CapsuleStatus.ACTIVE;
            capsule.apply(url);
        } else if (choice == 7) {
            status = CapsuleStatus.ERROR;
            capsule.endAs(status);
        } else if (choice == 8) {
            destroying = true;
            capsule.beginDestroy();
        } else if (status != CapsuleStatus.ERROR) {
            version = VERSIONS.get(random.nextInt(2));
            workspace.edit(target, server(capsule.id, version, "Tools"));
        }
    }

    private void toggleGrant(Random random) {
        int who = random.nextInt(people.size() + 1);
        Subject subject = who < people.size()
                ? Subject.of(people.get(who).principalId())
                : new Subject(Subject.Kind.ROLE, "member");
        Binding standing = grants.remove(subject);
        if (standing == null) {
            grants.put(subject, workspace.grant(target, subject));
        } else {
            workspace.revoke(standing);
        }
    }
}
