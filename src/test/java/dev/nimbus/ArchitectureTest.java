package dev.nimbus;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.nimbus");

  /** Each package may use only those named beside it. */
  private static final Map<String, String> MAY_USE =
      Map.ofEntries(
          Map.entry("error", ""),
          Map.entry("game", ""),
          Map.entry("heap", "game"),
          Map.entry("duel", "game"),
          Map.entry("trap", "error game duel space"),
          Map.entry("certificate", "error"),
          Map.entry("mex", ""),
          Map.entry("rules", "error game duel heap"),
          Map.entry("storage", "error"),
          Map.entry("space", "error game duel"),
          Map.entry("plugin", "error game heap rules space storage"),
          Map.entry("exchange", "error game duel space"),
          Map.entry("plan", "error game duel heap space exchange"),
          Map.entry("kernel", "error game duel space exchange plan mex"),
          Map.entry("sequence", "error game heap exchange plan mex"),
          Map.entry("period", "error game heap exchange plan mex sequence"),
          Map.entry("graph", "error space storage"),
          Map.entry("edgelist", "error storage graph"),
          Map.entry("traversal", "error mex storage graph"),
          Map.entry("table", "error game duel heap plugin space exchange plan storage graph"),
          Map.entry("verify", "error game duel heap space exchange plan mex storage graph table"),
          Map.entry(
              "oracle",
              "error game duel heap mex space exchange plan kernel sequence period storage table"),
          Map.entry("sum", "error game duel mex rules plugin plan period storage table oracle"),
          Map.entry(
              "play",
              "error game duel rules plugin space plan storage table trap certificate oracle sum"),
          Map.entry("plot", "error game rules space exchange plan period table"),
          Map.entry("formula", "error table"),
          Map.entry("export", "error space plan storage table"),
          Map.entry(
              "spark",
              "error game duel heap space exchange plan storage table kernel sequence period graph edgelist traversal verify trap formula plugin"),
          Map.entry(
              "cli",
              "error game duel heap rules plugin space exchange plan storage table period graph edgelist verify trap certificate spark sum play plot export formula"),
          Map.entry("api", "error storage table spark cli"));

  @Test
  void packagesUseOnlyWhatTheyMay() {
    assertThat(SOURCE.getPackage("dev.nimbus").getSubpackages())
        .map(each -> each.getRelativeName())
        .containsExactlyInAnyOrderElementsOf(MAY_USE.keySet());
    MAY_USE.forEach(
        (name, allowed) -> {
          String[] forbidden =
              MAY_USE.keySet().stream()
                  .filter(
                      other -> !other.equals(name) && !List.of(allowed.split(" ")).contains(other))
                  .map(other -> "dev.nimbus." + other)
                  .toArray(String[]::new);
          noClasses()
              .that()
              .resideInAPackage("dev.nimbus." + name)
              .should()
              .dependOnClassesThat()
              .resideInAnyPackage(forbidden)
              .check(SOURCE);
        });
  }

  @ParameterizedTest
  @CsvSource({
    "org.apache.spark.., spark api formula",
    "org.apache.hadoop.., storage",
    "org.apache.parquet.., table edgelist",
    "picocli.., cli"
  })
  void eachLibraryStaysAtHome(String library, String homes) {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            Stream.of(homes.split(" ")).map(home -> "dev.nimbus." + home).toArray(String[]::new))
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(SOURCE);
  }

  @Test
  void gamesNeedOnlyTheJdk() {
    noClasses()
        .that()
        .resideInAPackage("dev.nimbus.game")
        .should()
        .dependOnClassesThat()
        .resideOutsideOfPackages("java..", "dev.nimbus.game", "org.jspecify..")
        .check(SOURCE);
  }

  @Test
  void theOfferedApiShowsNothingInternal() {
    List<JavaCodeUnit> offered =
        SOURCE.stream()
            .filter(
                type ->
                    type.getPackageName().matches("dev\\.nimbus\\.(api|game)")
                        && type.getModifiers().contains(JavaModifier.PUBLIC))
            .flatMap(type -> type.getCodeUnits().stream())
            .filter(unit -> unit.getModifiers().contains(JavaModifier.PUBLIC))
            .toList();
    assertThat(offered)
        .isNotEmpty()
        .allSatisfy(
            unit ->
                assertThat(unit.getAllInvolvedRawTypes())
                    .as(unit.getFullName())
                    .noneMatch(
                        type -> type.getName().matches("dev\\.nimbus\\.(?!api\\.|game\\.).*")));
  }
}
