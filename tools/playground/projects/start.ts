// Starts a project's host code on a set of kernels.
import type { Programs, ProjectName } from "./catalogue";
import { Device } from "./device";
import { heat } from "./heat";
import { network } from "./network";
import { sort } from "./sort";

const projects = { heat, sort, network };

export function startProject(name: ProjectName, programs: Programs) {
  const project = projects[name];
  const { about, milliseconds } = project;
  return { about, milliseconds, frames: project.frames(new Device(programs)) };
}
