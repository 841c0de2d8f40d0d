"""The projects in this browser, and whether the Python in each may run."""

from ecs_games.frontends.web.studio.projects.links import Link
from ecs_games.frontends.web.studio.projects.names import Files, free_project_name, is_data, may_run
from ecs_games.frontends.web.studio.projects.project import FOLDER_NOTE, Project, text_of
from ecs_games.frontends.web.studio.projects.starters import Starter, Starters
from ecs_games.frontends.web.studio.projects.storage import FILES, Storage

_ORIGIN, _TRUSTED = "from", "trusted"


class ProjectList:
    def __init__(self, storage: Storage, starters: Starters) -> None:
        self._storage, self.starters = storage, starters

    def names(self) -> list[str]:
        return sorted({key.partition("/")[0] for key in self._storage.names_under(FILES) if "/" in key})

    def open(self, name: str) -> Project:
        return Project(self._storage, name)

    def create(
        self, name: str, files: Files, origin: str = "", is_trusted: bool = False, folder: str = ""
    ) -> Project:
        """If the name is taken, it gets a number."""
        project = self.open(free_project_name(name, self.names()))
        project.set_note(_ORIGIN, origin)
        project.set_note(FOLDER_NOTE, folder if f"{folder}.py" in files else None)
        for each, content in files.items():
            project.add(each, content)
        self.set_trust(project, is_trusted)
        return project

    def start_from(self, origin: str, name: str = "") -> Project:
        starter = self.starters[origin]
        return self.create(name or starter.name, starter.files, origin, is_trusted=True, folder=starter.folder)

    def copy(self, project: Project, name: str) -> Project:
        is_trusted = not self.untrusted_files(project)
        return self.create(name, project.files, self.origin_of(project), is_trusted, project.folder)

    def from_link(self, link: Link) -> Project:
        """Any art and Python come from this page. A link that is opened twice makes one project."""
        starter = self.starters.get(link.origin)
        files = {name: each for name, each in starter.files.items() if not is_data(name)} if starter else {}
        files |= {name: text.encode() for name, text in link.texts.items()}
        texts = {name: text_of(name, files[name]) for name in link.texts}
        for project in (self.open(each) for each in self.names() if each.startswith(link.name)):
            if {name: project.text(name) for name in project.files if is_data(name)} == texts:
                return project
        return self.create(link.name, files, link.origin, is_trusted=True)

    def origin_of(self, project: Project) -> str:
        return project.note(_ORIGIN) or ""

    def starter_of(self, project: Project) -> Starter | None:
        return self.starters.get(self.origin_of(project))

    def changed_since_start(self, project: Project) -> list[str]:
        starter = self.starter_of(project)
        return [name for name, each in project.files.items() if not starter or starter.files.get(name) != each]

    def untrusted_files(self, project: Project) -> list[str]:
        """Code that neither came with this page nor was written here, and that nobody has agreed to run.

        Trust is stored, and not distrust. So if full storage refuses the note, the user is only asked again.
        """
        if project.note(_TRUSTED) is not None:
            return []
        return list(filter(may_run, self.changed_since_start(project)))

    def set_trust(self, project: Project, is_trusted: bool) -> None:
        project.set_note(_TRUSTED, "" if is_trusted else None)
