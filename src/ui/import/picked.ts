import { worthImporting } from '../../import/must-gather';

/** A file that is not read yet. */
export interface Picked {
  path: string;
  file: File;
}

/** One thing that the user chose: a file, or what is worth reading in a folder. */
export interface Choice {
  name: string;
  files: Picked[];
  /** For a folder: how many files it has in all. */
  among?: number;
}

export function fileChoice(file: File): Choice {
  return { name: file.name, files: [{ path: file.name, file }] };
}

export function folderChoice(files: readonly File[]): Choice {
  const all = files.map((file): Picked => ({ path: file.webkitRelativePath, file }));
  const name = all[0]?.path.split('/')[0] ?? 'folder';
  return { name, files: worthImporting(all, ({ path }) => path), among: all.length };
}

export async function droppedChoice(item: FileSystemEntry | File): Promise<Choice> {
  if (item instanceof File) return fileChoice(item);
  if (isFile(item)) return fileChoice(await fileOf(item));
  const all = await entriesUnder(item);
  const wanted = worthImporting(all, ({ fullPath }) => fullPath);
  const files = wanted.map(async (entry): Promise<Picked> => ({
    path: entry.fullPath.slice(1),
    file: await fileOf(entry),
  }));
  return { name: item.name, files: await Promise.all(files), among: all.length };
}

function isFile(entry: FileSystemEntry): entry is FileSystemFileEntry {
  return entry.isFile;
}

function isFolder(entry: FileSystemEntry): entry is FileSystemDirectoryEntry {
  return entry.isDirectory;
}

function fileOf(entry: FileSystemFileEntry): Promise<File> {
  return new Promise((resolve, reject) => entry.file(resolve, reject));
}

async function entriesUnder(entry: FileSystemEntry): Promise<FileSystemFileEntry[]> {
  if (!isFolder(entry)) return [entry].filter(isFile);
  const reader = entry.createReader();
  const found: FileSystemFileEntry[][] = [];
  // A reader gives a hundred at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.map(entriesUnder))));
  }
}
