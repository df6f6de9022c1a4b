package dev.sepia.activities.tofu;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.sepia.activities.sandbox.RunDirectory;
import dev.sepia.activities.sandbox.UntrustedFiles;
import dev.sepia.core.error.ErrorCode;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;

/** The archive that takes a plan to any worker: the plan, its state and variables, and the checkout as the plan left it. */
final class PlanBundle extends SimpleFileVisitor<Path> {
    private static final long MOST_BYTES = 1L << 30;
    private static final int MOST_FILES = 200_000;
    private static final int PERMISSIONS = 0777;

    private final RootModule module;
    private final TarArchiveOutputStream archive;
    private long bytes;
    private int files;

    private PlanBundle(RootModule module, TarArchiveOutputStream archive) {
        this.module = module;
        this.archive = archive;
    }

    static Path pack(RootModule module) throws IOException {
        RunDirectory run = module.run();
        Path bundle = run.privateFile("plan-bundle.tar.gz");
        GzipParameters fastest = new GzipParameters();
        fastest.setCompressionLevel(Deflater.BEST_SPEED);
        try (var archive = new TarArchiveOutputStream(
                new GzipCompressorOutputStream(new BufferedOutputStream(Files.newOutputStream(bundle)), fastest),
                "UTF-8")) {
            archive.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            PlanBundle visitor = new PlanBundle(module, archive);
            for (Path part : parts(run)) {
                Files.walkFileTree(part, visitor);
            }
        }
        return bundle;
    }

    static void unpack(Path bundle, RunDirectory run) throws IOException {
        Map<Path, String> links = new LinkedHashMap<>();
        try (var archive = new TarArchiveInputStream(
                new GZIPInputStream(new BufferedInputStream(Files.newInputStream(bundle))), "UTF-8")) {
            for (TarArchiveEntry entry = archive.getNextEntry(); entry != null; entry = archive.getNextEntry()) {
                Path target = run.root().resolve(entry.getName()).normalize();
                if (parts(run).stream().noneMatch(target::startsWith)) {
                    throw new IOException("Not part of a plan bundle: " + entry.getName());
                }
                if (entry.isSymbolicLink()) {
                    links.put(target, entry.getLinkName());
                } else if (entry.isDirectory()) {
                    Files.createDirectories(target);
                } else {
                    Files.copy(archive, target);
                    Files.setAttribute(target, "unix:mode", entry.getMode() & PERMISSIONS);
                    Files.setLastModifiedTime(target, entry.getLastModifiedTime());
                }
            }
        }
        // Last, so that nothing is written through one.
        for (var link : links.entrySet()) {
            UntrustedFiles.delete(link.getKey());
            Files.createSymbolicLink(link.getKey(), Path.of(link.getValue()));
        }
    }

    private static List<Path> parts(RunDirectory run) {
        return List.of(
                RunFiles.savedPlan(run),
                RunFiles.plan(run),
                RunFiles.priorState(run),
                RunFiles.variables(run),
                run.source());
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) throws IOException {
        boolean childModuleHistory = folder.endsWith(".git") && folder.startsWith(module.dataFolder());
        if (childModuleHistory || folder.equals(module.providerFolder())) {
            return FileVisitResult.SKIP_SUBTREE;
        }
        archive.putArchiveEntry(entry(folder, TarConstants.LF_DIR, 0));
        archive.closeArchiveEntry();
        return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
        if (attributes.isSymbolicLink()) {
            TarArchiveEntry link = entry(file, TarConstants.LF_SYMLINK, 0);
            link.setLinkName(Files.readSymbolicLink(file).toString());
            archive.putArchiveEntry(link);
            archive.closeArchiveEntry();
        } else if (attributes.isRegularFile()) {
            TarArchiveEntry entry = entry(file, TarConstants.LF_NORMAL, attributes.size());
            entry.setMode((int) Files.getAttribute(file, "unix:mode", NOFOLLOW_LINKS) & PERMISSIONS);
            entry.setModTime(attributes.lastModifiedTime());
            archive.putArchiveEntry(entry);
            try (InputStream content = Files.newInputStream(file, NOFOLLOW_LINKS)) {
                content.transferTo(archive);
            }
            archive.closeArchiveEntry();
        }
        return FileVisitResult.CONTINUE;
    }

    private TarArchiveEntry entry(Path path, byte type, long size) {
        bytes += size;
        if (++files > MOST_FILES || bytes > MOST_BYTES) {
            throw ErrorCode.RESOURCE_EXHAUSTED.exception(
                    "plan_too_large",
                    "The repository, its child modules and the files that the plan wrote are over 1 GiB or 200,000 files."
                            + " Keep large artefacts outside the repository.");
        }
        TarArchiveEntry entry =
                new TarArchiveEntry(module.run().root().relativize(path).toString(), type);
        entry.setSize(size);
        return entry;
    }
}
