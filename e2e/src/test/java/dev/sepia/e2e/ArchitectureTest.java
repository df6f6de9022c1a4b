package dev.sepia.e2e;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.sepia.core.sealing.Vault;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.springframework.stereotype.Component;
import org.springframework.stereotype.Controller;

/** The directions in which modules and packages may depend on each other. */
class ArchitectureTest {
    private static final JavaClasses SEPIA = new ClassFileImporter()
            .withImportOption(location -> !location.contains("test-classes") && !location.contains("-tests.jar"))
            .importPackages("dev.sepia");

    @Test
    void modulesDependOneWay() {
        var modules = layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (String module : List.of("core", "workflows", "activities", "gateway", "worker", "api", "cli")) {
            modules = modules.layer(module).definedBy("dev.sepia." + module + "..");
        }
        modules.whereLayer("core")
                .mayNotAccessAnyLayer()
                .whereLayer("workflows")
                .mayNotAccessAnyLayer()
                .whereLayer("activities")
                .mayOnlyAccessLayers("core", "workflows")
                .whereLayer("gateway")
                .mayOnlyAccessLayers("core")
                .whereLayer("worker")
                .mayOnlyAccessLayers("core", "workflows", "activities")
                .whereLayer("api")
                .mayOnlyAccessLayers("core", "workflows", "gateway")
                .check(SEPIA);
    }

    @Test
    void theLedgerKnowsNeitherTemporalNorControllers() {
        forbid("dev.sepia.core..", "io.temporal..", "org.springframework.web..", "jakarta.servlet..");
    }

    @Test
    void workflowsUseTheTemporalSdkAlone() {
        classes()
                .that()
                .resideInAPackage("dev.sepia.workflows..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("dev.sepia.workflows..", "io.temporal..", "io.grpc..", "java..", "org.jspecify..")
                .check(SEPIA);
    }

    @Test
    void theDeploySideKnowsNothingOfTools() {
        for (String module : List.of("core", "workflows", "activities", "worker")) {
            forbid("dev.sepia." + module + "..", "io.modelcontextprotocol..");
        }
    }

    @Test
    void theGatewaySeesTheLedgerThroughNarrowPortsAndNeverStateOrCredentials() {
        Set<String> ports = Set.of(
                "Audit",
                "AuthorisedInterfaces",
                "OwnerNames",
                "Deployments",
                "GatewayVault",
                "Issuer",
                "Lineage",
                "Notifications");
        noClasses()
                .that()
                .resideInAPackage("dev.sepia.gateway..")
                .should()
                .dependOnClassesThat(DescribedPredicate.describe(
                        "are services of the ledger other than " + ports,
                        type -> type.getPackageName().startsWith("dev.sepia.core.")
                                && !type.getPackageName().endsWith(".outbound")
                                && (type.isInterface()
                                        ? type.getMethods().size() > 2
                                        : type.isMetaAnnotatedWith(Component.class))
                                && !ports.contains(type.getSimpleName())))
                .check(SEPIA);
        forbid(
                "dev.sepia.gateway..",
                "dev.sepia.core.state..",
                "dev.sepia.core.credential..",
                "dev.sepia.core.plan..",
                "dev.sepia.core.installconfig..");
    }

    @Test
    void clientCommandsUseHttpAlone() {
        noClasses()
                .that()
                .resideInAPackage("dev.sepia.cli..")
                .and()
                .resideOutsideOfPackages(
                        "dev.sepia.cli.dev..",
                        "dev.sepia.cli.server..",
                        "dev.sepia.cli.demo..",
                        "dev.sepia.cli.author..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.springframework..", "dev.sepia.core..", "dev.sepia.api..", "dev.sepia.worker..")
                .check(SEPIA);
    }

    @Test
    void controllersReachTheLedgerThroughItsServices() {
        noClasses()
                .that()
                .areMetaAnnotatedWith(Controller.class)
                .should()
                .dependOnClassesThat(DescribedPredicate.describe(
                        "store or unseal",
                        type -> type.getPackageName().startsWith("org.springframework.jdbc")
                                || type.getSimpleName().endsWith("Repository")
                                || type.isEquivalentTo(Vault.class)))
                .check(SEPIA);
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(SEPIA.stream().map(JavaClass::getPackage).distinct())
                .isNotEmpty()
                .allSatisfy(each -> assertThat(each.isAnnotatedWith(NullMarked.class))
                        .as(each.getName())
                        .isTrue());
    }

    private static void forbid(String from, String... to) {
        noClasses()
                .that()
                .resideInAPackage(from)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(to)
                .check(SEPIA);
    }
}
