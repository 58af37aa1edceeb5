package dev.parquetjdbc.adapter.catalog.discovery;

import dev.parquetjdbc.vectors.Fault;
import dev.parquetjdbc.vectors.FaultException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Finds the files that paths and glob patterns name, for one statement. */
public final class PathPatterns {
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");
  private static final String ANY_FOLDERS = "**";

  private final Confinement confinement;
  private final Grouping grouping;
  private final Errands errands;
  private final Surroundings surroundings = new Surroundings();

  public PathPatterns(Confinement confinement, Grouping grouping, Errands errands) {
    this.confinement = confinement;
    this.grouping = grouping;
    this.errands = errands;
  }

  /** The files of each pattern in turn. Throws if one matches nothing. */
  public List<DataFile> files(List<String> patterns) {
    List<DataFile> files = new ArrayList<>();
    for (String pattern : patterns) {
      List<Path> paths = WholeWrites.look(tooNew -> match(pattern, tooNew), errands.cancellation());
      if (paths.isEmpty()) {
        throw Fault.UNKNOWN_TABLE.error("No Parquet file matches '%s'", pattern);
      }
      paths.forEach(path -> files.add(new DataFile(path, confinement.nameOf(path))));
    }
    return files;
  }

  private WholeWrites.Sight<List<Path>> match(String pattern, Predicate<Path> tooNew) {
    Set<Path> matched = new LinkedHashSet<>();
    for (Path match : expand(pattern)) {
      filesAt(match, !hasWildcard(pattern)).forEach(file -> matched.add(file.path()));
    }
    Intents intents = new Intents();
    matched.forEach(intents::readAbove);
    List<Path> paths =
        matched.stream().filter(path -> !intents.hide(path) && !tooNew.test(path)).toList();
    return new WholeWrites.Sight<>(
        paths, paths, !hasWildcard(pattern) || (!paths.isEmpty() && intents.foldersAreSettled()));
  }

  /** The files of the one table at a path, which is no pattern; none if it has none. */
  public List<DataFile> tableAt(Path path) {
    FaultException refusal =
        surroundings.refusalAbove(Surroundings.realPath(path), !Files.isDirectory(path));
    if (refusal != null) {
      throw refusal;
    }
    return filesAt(path, true);
  }

  private List<DataFile> filesAt(Path path, boolean mustBeOneTable) {
    Tree tree = Tree.at(path, surroundings, errands);
    Item top = tree.top();
    if (top == null) {
      return List.of();
    }
    tree.links().forEach(confinement::check);
    if (mustBeOneTable && top instanceof Item.Branch branch && !grouping.isOneTable(branch)) {
      throw Namespace.notOneTable(branch);
    }
    return tree.files();
  }

  private static boolean hasWildcard(String text) {
    return WILDCARD.matcher(text).find();
  }

  private Collection<Path> expand(String pattern) {
    Matcher wildcard = WILDCARD.matcher(pattern);
    if (!wildcard.find() || existsAsSpelled(pattern)) {
      return List.of(confinement.resolve(pattern));
    }
    String slashed = pattern.replace(File.separatorChar, '/');
    int fixedLength = slashed.lastIndexOf('/', wildcard.start()) + 1;
    Collection<Path> matches = List.of(confinement.resolve(slashed.substring(0, fixedLength)));
    for (String segment : slashed.substring(fixedLength).split("/+", 0)) {
      if (segment.equals("..")) {
        throw Fault.ACCESS_DENIED.error("'%s' has '..' after a wildcard", pattern);
      }
      Set<Path> next = new LinkedHashSet<>();
      for (Path match : matches) {
        step(match, segment, next);
      }
      matches = next;
    }
    return matches;
  }

  /** Brackets and braces are legal in names. */
  private boolean existsAsSpelled(String pattern) {
    return !pattern.contains("*")
        && !pattern.contains("?")
        && FileStamp.of(confinement.resolve(pattern)).kind() != FileStamp.Kind.ABSENT;
  }

  private void step(Path from, String segment, Set<Path> matches) {
    errands.cancellation().check();
    if (segment.equals(ANY_FOLDERS)) {
      if (!matches.contains(from)) {
        Tree tree = Tree.at(from, surroundings, errands);
        tree.links().forEach(confinement::check);
        addFolders(tree.top(), matches);
      }
    } else if (hasWildcard(segment)) {
      addMatches(from, segment, matches);
    } else {
      matches.add(confinement.check(from.resolve(segment).normalize()));
    }
  }

  private static void addFolders(@Nullable Item item, Set<Path> folders) {
    if (item instanceof Item.Refused refused) {
      throw refused.failure();
    }
    if (item instanceof Item.Branch branch) {
      folders.add(branch.path());
      branch.children().forEach(child -> addFolders(child, folders));
    }
  }

  private void addMatches(Path from, String segment, Set<Path> matches) {
    Folder folder = Folder.at(from);
    if (folder == null) {
      return;
    }
    PathMatcher matcher;
    try {
      matcher = from.getFileSystem().getPathMatcher("glob:" + segment);
    } catch (PatternSyntaxException e) {
      throw Fault.INVALID_ARGUMENT.error("'%s' is not a pattern: %s", segment, e.getDescription());
    }
    for (Folder.Entry entry : folder.entries()) {
      if (matcher.matches(entry.path().getFileName())) {
        matches.add(
            Files.isSymbolicLink(entry.path()) ? confinement.check(entry.path()) : entry.path());
      }
    }
  }
}
